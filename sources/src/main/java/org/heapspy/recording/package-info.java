/** The {@code .heapspy} format, which {@code docs/recording-format.md} describes. */
@NullMarked
package org.heapspy.recording;

import org.jspecify.annotations.NullMarked;
