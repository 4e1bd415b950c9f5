/** The views under the timeline. */
@NullMarked
package org.heapspy.window.tabs;

import org.jspecify.annotations.NullMarked;
