/** Geometry, colour scales and painting, with no Swing. The window and {@code render} both paint through it. */
@NullMarked
package org.heapspy.paint;

import org.jspecify.annotations.NullMarked;
