/** Keeps every frame of a run on disk, and answers questions about them. */
@NullMarked
package org.heapspy.timeline;

import org.jspecify.annotations.NullMarked;
