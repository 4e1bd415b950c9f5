/** Runs SQL over the tables of runs, on DuckDB. No other package loads that engine. */
@NullMarked
package org.heapspy.query;

import org.jspecify.annotations.NullMarked;
