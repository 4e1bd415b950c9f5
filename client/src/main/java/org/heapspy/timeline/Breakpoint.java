package org.heapspy.timeline;

import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.jspecify.annotations.Nullable;

/** A condition to stop at. The timeline gives the collection that ends at a frame. */
public record Breakpoint(String label, Condition condition, Timeline timeline) {
    public static Breakpoint atEvent(int event, Timeline timeline) {
        return new Breakpoint(
                "the event " + timeline.run().events().get(event), Condition.atEvent(timeline.run(), event), timeline);
    }

    boolean isHit(ConditionChecker checker, Frame frame) {
        return checker.holds(frame.safepoint().index(), frame, endedAt(frame));
    }

    long reading(int transition, Frame frame) {
        return condition.reading(transition, frame, endedAt(frame));
    }

    private @Nullable GcCollection endedAt(Frame frame) {
        RunIndex index = timeline.index();
        return index.collectionOf(frame).stream()
                .filter(row -> index.collectionTable().lastSafepoint(row)
                        == frame.safepoint().index())
                .mapToObj(index.collectionTable()::get)
                .findFirst()
                .orElse(null);
    }
}
