/** What HotSpot's logs, flight recordings and running JVMs have in common. */
@NullMarked
package org.heapspy.hotspot;

import org.jspecify.annotations.NullMarked;
