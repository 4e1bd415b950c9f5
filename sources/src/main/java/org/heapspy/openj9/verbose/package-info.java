/** Reads OpenJ9's -verbose:gc log. */
@NullMarked
package org.heapspy.openj9.verbose;

import org.jspecify.annotations.NullMarked;
