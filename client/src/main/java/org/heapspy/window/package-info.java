/** The window as a whole. */
@NullMarked
package org.heapspy.window;

import org.jspecify.annotations.NullMarked;
