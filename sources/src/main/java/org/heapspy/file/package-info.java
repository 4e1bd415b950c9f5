/** Opens a file of any format that heapspy reads, detected from its content. */
@NullMarked
package org.heapspy.file;

import org.jspecify.annotations.NullMarked;
