/** Tables and columns, and the tables that can also be read back in. The other tables are in the analysis module. */
@NullMarked
package org.heapspy.table;

import org.jspecify.annotations.NullMarked;
