/** Lays out and paints icicle charts and flame graphs, for the window and for pictures alike. */
@NullMarked
package org.heapspy.icicle;

import org.jspecify.annotations.NullMarked;
