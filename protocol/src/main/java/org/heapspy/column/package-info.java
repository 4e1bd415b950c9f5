/** Arrays of primitives with {@code long} indexes, which may lie outside our heap and outlast our process. */
@NullMarked
package org.heapspy.column;

import org.jspecify.annotations.NullMarked;
