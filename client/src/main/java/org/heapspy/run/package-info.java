/** Turns what a source yields into figures, derived streams and findings, for the window and every command alike. */
@NullMarked
package org.heapspy.run;

import org.jspecify.annotations.NullMarked;
