package org.heapspy.timeline;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** Checks each frame against the breakpoints as it arrives, on the source's thread, and keeps a hit for another thread. */
public final class BreakpointWatch {
    private final @Nullable BreakpointStepper vm;
    private final boolean isOpenEnded;
    private final BreakpointChecker checker = new BreakpointChecker(null);
    private final AtomicReference<Search.@Nullable Hit> hit = new AtomicReference<>();
    private volatile List<Breakpoint> armed = List.of();
    private volatile boolean stops = true;

    /** With no VM to stop, only an open-ended source is checked. A finished file is searched instead. */
    public BreakpointWatch(@Nullable BreakpointStepper vm, boolean isOpenEnded) {
        this.vm = vm;
        this.isOpenEnded = isOpenEnded;
    }

    public void arm(List<Breakpoint> breakpoints, boolean stopping) {
        armed = breakpoints;
        stops = stopping;
    }

    public void check(int position, Frame frame) {
        if (vm != null) {
            vm.check(frame).ifPresent(breakpoint -> hit.set(new Search.Hit(position, breakpoint)));
        }
        if (isOpenEnded || !stops) {
            checker.check(armed, frame)
                    .ifPresent(breakpoint -> hit.compareAndSet(null, new Search.Hit(position, breakpoint)));
        }
    }

    public Search.@Nullable Hit takeHit() {
        return hit.getAndSet(null);
    }
}
