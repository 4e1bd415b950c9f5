/** Serves any source to GCspy clients. */
@NullMarked
package org.heapspy.relay;

import org.jspecify.annotations.NullMarked;
