/** The icicle chart in the window. */
@NullMarked
package org.heapspy.window.icicle;

import org.jspecify.annotations.NullMarked;
