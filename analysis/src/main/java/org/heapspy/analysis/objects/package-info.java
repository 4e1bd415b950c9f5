/** What follows from an object graph: paths from its roots, dominators and retained sizes. */
@NullMarked
package org.heapspy.analysis.objects;

import org.jspecify.annotations.NullMarked;
