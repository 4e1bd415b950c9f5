/** The inspector, which describes the selection, the space and the run. */
@NullMarked
package org.heapspy.window.inspector;

import org.jspecify.annotations.NullMarked;
