/** The views for teaching: captions, the scoreboard, lessons, the scenario editor and the simulation dialog. */
@NullMarked
package org.heapspy.window.classroom;

import org.jspecify.annotations.NullMarked;
