/** Derives collections for sources that send only frames, and tiles for sources that send only objects. */
@NullMarked
package org.heapspy.derive;

import org.jspecify.annotations.NullMarked;
