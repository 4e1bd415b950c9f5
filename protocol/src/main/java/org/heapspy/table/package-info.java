/** What a table is made of, and the tables that are also read back. The others are in the analysis. */
@NullMarked
package org.heapspy.table;

import org.jspecify.annotations.NullMarked;
