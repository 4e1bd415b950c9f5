package org.heapspy.session;

import java.util.List;

/** Keeps the cursors of two sessions together, and steers them as one. */
abstract class CursorLink implements PlaybackControl {
    final List<Session> sides;

    CursorLink(List<Session> sides) {
        this.sides = sides;
    }

    /** Notices a cursor that a view has moved, and brings the other one to it. */
    abstract void align();

    final TimelineCursor head(int side) {
        return sides.get(side).cursor();
    }

    @Override
    public final boolean hasPast() {
        return head(0).hasPast() || head(1).hasPast();
    }

    @Override
    public final double speed() {
        return head(0).speed();
    }

    @Override
    public final void setSpeed(double multiple) {
        sides.forEach(side -> side.cursor().setSpeed(multiple));
    }
}
