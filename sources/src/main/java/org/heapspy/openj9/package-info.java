/** What OpenJ9's traces and its -verbose:gc logs have in common: totals for the parts of a heap. */
@NullMarked
package org.heapspy.openj9;

import org.jspecify.annotations.NullMarked;
