/** Lays out and paints objects and their arrows, for the window and for pictures alike. */
@NullMarked
package org.heapspy.objects;

import org.jspecify.annotations.NullMarked;
