package org.heapspy.timeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** Checks consecutive frames against breakpoints, which may be armed and removed between them. */
public final class BreakpointChecker {
    private final Map<Breakpoint, Long> lastKnown = new HashMap<>();
    private @Nullable Frame previous;

    /** {@code previous} is the frame before the first that will be checked. */
    public BreakpointChecker(@Nullable Frame previous) {
        this.previous = previous;
    }

    /** The first of the breakpoints that the frame hits. */
    public Optional<Breakpoint> check(List<Breakpoint> armed, Frame frame) {
        lastKnown.keySet().retainAll(armed);
        Optional<Breakpoint> hit = Optional.empty();
        for (Breakpoint breakpoint : armed) {
            long before = lastKnown.computeIfAbsent(breakpoint, this::previousReading);
            long now = breakpoint.reading(frame);
            if (hit.isEmpty() && breakpoint.isHit(before, now)) {
                hit = Optional.of(breakpoint);
            }
            if (now != Breakpoint.UNKNOWN) {
                lastKnown.put(breakpoint, now);
            }
        }
        previous = frame;
        return hit;
    }

    private long previousReading(Breakpoint breakpoint) {
        return previous == null ? Breakpoint.UNKNOWN : breakpoint.reading(previous);
    }
}
