/** Numbers and names as people read them. */
@NullMarked
package org.heapspy.text;

import org.jspecify.annotations.NullMarked;
