/** Reads HotSpot's heap dumps, as one frame with a graph of objects. */
@NullMarked
package org.heapspy.hprof;

import org.jspecify.annotations.NullMarked;
