/** Opens a file of any format that heapspy reads, told by its content. */
@NullMarked
package org.heapspy.file;

import org.jspecify.annotations.NullMarked;
