/** The JDK's collections in a Java heap, as logical entries. */
@NullMarked
package org.heapspy.javaheap.collections;

import org.jspecify.annotations.NullMarked;
