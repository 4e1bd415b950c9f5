/** Reads the snapshots of the NetBeans profiler and of VisualVM. */
@NullMarked
package org.heapspy.netbeans;

import org.jspecify.annotations.NullMarked;
