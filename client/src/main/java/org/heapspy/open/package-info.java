/** Turns what a user typed into a source. */
@NullMarked
package org.heapspy.open;

import org.jspecify.annotations.NullMarked;
