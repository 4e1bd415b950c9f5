/** Whole pictures, with title and legend, as files. */
@NullMarked
package org.heapspy.picture;

import org.jspecify.annotations.NullMarked;
