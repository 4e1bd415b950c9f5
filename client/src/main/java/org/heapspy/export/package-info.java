/** Frames and tables as JSON lines and CSV. */
@NullMarked
package org.heapspy.export;

import org.jspecify.annotations.NullMarked;
