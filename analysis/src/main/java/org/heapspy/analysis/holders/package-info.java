/** The places in a program that hold its memory, and how they grow. */
@NullMarked
package org.heapspy.analysis.holders;

import org.jspecify.annotations.NullMarked;
