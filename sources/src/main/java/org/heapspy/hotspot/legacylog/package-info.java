/** Reads the GC logs of JDK 7 and 8, which are nested brackets with other text between them. */
@NullMarked
package org.heapspy.hotspot.legacylog;

import org.jspecify.annotations.NullMarked;
