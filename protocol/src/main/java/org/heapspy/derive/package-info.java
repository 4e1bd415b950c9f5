/** Collections for the sources that give only frames. */
@NullMarked
package org.heapspy.derive;

import org.jspecify.annotations.NullMarked;
