/** Reads JSON lines: the output of {@code export}, or any subset of that format that a program prints. */
@NullMarked
package org.heapspy.json;

import org.jspecify.annotations.NullMarked;
