/** The command line. */
@NullMarked
package org.heapspy.cli;

import org.jspecify.annotations.NullMarked;
