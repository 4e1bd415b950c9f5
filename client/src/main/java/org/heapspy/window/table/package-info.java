/** The one table component, and the columns and rows that a tab gives it. */
@NullMarked
package org.heapspy.window.table;

import org.jspecify.annotations.NullMarked;
