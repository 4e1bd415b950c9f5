/** The interface between sources of frames and their consumers. */
@NullMarked
package org.heapspy.source;

import org.jspecify.annotations.NullMarked;
