package org.heapspy.session;

import java.util.List;

/** Keeps the cursors of two sessions together, and controls them as one. */
abstract class CursorLink implements PlaybackControl {
    final List<Session> sides;

    CursorLink(List<Session> sides) {
        this.sides = sides;
    }

    /** Notices a cursor that a view has moved, and brings the other one to it. */
    abstract void align();

    final TimelineCursor cursor(int side) {
        return sides.get(side).cursor();
    }

    @Override
    public final boolean canStepBack() {
        return cursor(0).canStepBack() || cursor(1).canStepBack();
    }

    @Override
    public final double speed() {
        return cursor(0).speed();
    }

    @Override
    public final void setSpeed(double multiple) {
        sides.forEach(side -> side.cursor().setSpeed(multiple));
    }
}
