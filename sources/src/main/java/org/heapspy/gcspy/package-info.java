/** The files of the original GCspy: its traces, and captures of every byte that a server sent. */
@NullMarked
package org.heapspy.gcspy;

import org.jspecify.annotations.NullMarked;
