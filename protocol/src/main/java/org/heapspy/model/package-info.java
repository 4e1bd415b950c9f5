/** The picture of a heap that every source yields and every view reads. Of it, only {@code ControlBits}, {@code PaintStyle} and {@code Presentation} are supported API. */
@NullMarked
package org.heapspy.model;

import org.jspecify.annotations.NullMarked;
