/** Reads JSON lines: what {@code export} writes, and as little of that as a program cares to print. */
@NullMarked
package org.heapspy.json;

import org.jspecify.annotations.NullMarked;
