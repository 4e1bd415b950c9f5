/** One open source as the window sees it: its intake, its cursor and its selection. It holds no components. */
@NullMarked
package org.heapspy.session;

import org.jspecify.annotations.NullMarked;
