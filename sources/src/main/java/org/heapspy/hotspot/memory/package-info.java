/** Reads a running JVM's heap from its memory, by the tables that HotSpot exports for debuggers. Nothing here writes to it. */
@NullMarked
package org.heapspy.hotspot.memory;

import org.jspecify.annotations.NullMarked;
