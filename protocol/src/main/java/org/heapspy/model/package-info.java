/** The picture of a heap that every source yields and every view reads. It knows no format and no toolkit. */
@NullMarked
package org.heapspy.model;

import org.jspecify.annotations.NullMarked;
