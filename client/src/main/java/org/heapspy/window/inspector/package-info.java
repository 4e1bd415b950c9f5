/** The panel beside the heap, which puts the selection, the space and the run into words. */
@NullMarked
package org.heapspy.window.inspector;

import org.jspecify.annotations.NullMarked;
