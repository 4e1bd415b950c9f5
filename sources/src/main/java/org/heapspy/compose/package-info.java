/** Makes frames for the sources that do not describe their heap as tiles. */
@NullMarked
package org.heapspy.compose;

import org.jspecify.annotations.NullMarked;
