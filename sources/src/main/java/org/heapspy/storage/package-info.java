/** Where heapspy writes: files that the user names, and the temporary folder. */
@NullMarked
package org.heapspy.storage;

import org.jspecify.annotations.NullMarked;
