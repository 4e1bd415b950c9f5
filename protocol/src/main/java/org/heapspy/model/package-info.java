/**
 * The model of a heap that every source yields and every view reads. Only {@code ControlBits}, {@code PaintStyle},
 * {@code Presentation}, {@code PointerKind} and {@code GcHeader.Colour} are supported API.
 */
@NullMarked
package org.heapspy.model;

import org.jspecify.annotations.NullMarked;
