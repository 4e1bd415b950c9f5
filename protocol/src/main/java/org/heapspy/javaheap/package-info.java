/** Java's object model, written once for dumps and frozen JVMs. */
@NullMarked
package org.heapspy.javaheap;

import org.jspecify.annotations.NullMarked;
