/** The seam between whatever yields frames and whatever consumes them. */
@NullMarked
package org.heapspy.source;

import org.jspecify.annotations.NullMarked;
