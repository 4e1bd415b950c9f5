/** What the readers of files share: unpacking, lines, bytes and refusals. */
@NullMarked
package org.heapspy.reading;

import org.jspecify.annotations.NullMarked;
