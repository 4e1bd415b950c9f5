package org.heapspy.timeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** Checks consecutive frames against breakpoints, which may be armed and removed between them. */
public final class BreakpointChecker {
    private final Map<Breakpoint, ConditionChecker> checkers = new HashMap<>();
    private @Nullable Frame previous;

    /** {@code previous} is the frame before the first that will be checked. */
    public BreakpointChecker(@Nullable Frame previous) {
        this.previous = previous;
    }

    /** The first of the breakpoints that the frame hits. */
    public Optional<Breakpoint> check(List<Breakpoint> armed, Frame frame) {
        checkers.keySet().retainAll(armed);
        Optional<Breakpoint> hit = Optional.empty();
        for (Breakpoint breakpoint : armed) {
            if (breakpoint.isHit(checkers.computeIfAbsent(breakpoint, this::checkerFor), frame) && hit.isEmpty()) {
                hit = Optional.of(breakpoint);
            }
        }
        previous = frame;
        return hit;
    }

    private ConditionChecker checkerFor(Breakpoint breakpoint) {
        Frame before = previous;
        return new ConditionChecker(
                breakpoint.condition(),
                transition -> before == null ? ConditionChecker.UNKNOWN : breakpoint.reading(transition, before));
    }
}
