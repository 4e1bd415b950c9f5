/** What teaching needs: captions, the scoreboard, the lessons and the simulator's dialog. */
@NullMarked
package org.heapspy.window.classroom;

import org.jspecify.annotations.NullMarked;
