package org.heapspy.timeline;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;

/**
 * Controls a live source, with breakpoints. A free-running VM is past a safepoint before heapspy sees it, so while a
 * breakpoint is armed "running" means being stepped again as soon as each safepoint has been checked.
 */
public final class BreakpointStepper implements Control {
    private final Control vm;
    private final BreakpointChecker checker = new BreakpointChecker(null);
    private List<Breakpoint> breakpoints = List.of();
    private List<EventFilter> filters = List.of();

    private boolean stepping;
    private boolean verifies;

    public BreakpointStepper(Control vm) {
        this.vm = vm;
    }

    public synchronized void arm(List<Breakpoint> armed) {
        boolean running = state() == RunState.RUNNING;
        breakpoints = List.copyOf(armed);
        if (running && stepping != mustStep()) {
            resume();
        }
    }

    /** For a VM that starts paused, and whose every safepoint is to be verified before it goes on. */
    public synchronized void stepThroughout(boolean running) {
        verifies = true;
        stepping = running;
    }

    /** Checks a frame as it arrives, and stops the VM at a hit. */
    public synchronized Optional<Breakpoint> check(Frame frame) {
        Optional<Breakpoint> hit = checker.check(breakpoints, frame).filter(breakpoint -> stepping);
        int event = frame.safepoint().event();
        if (hit.isPresent() || (event < filters.size() && filters.get(event).pause())) {
            stepping = false;
        }
        return hit;
    }

    /** Called when the source says that it has paused, which is after its frames. */
    public synchronized void paused() {
        if (stepping && vm.state() == RunState.PAUSED) {
            vm.step();
        }
    }

    @Override
    public synchronized RunState state() {
        RunState state = vm.state();
        return stepping && (state == RunState.PAUSED || state == RunState.PAUSING) ? RunState.RUNNING : state;
    }

    @Override
    public String obstacle() {
        return vm.obstacle();
    }

    @Override
    public synchronized void pause() {
        stepping = false;
        vm.pause();
    }

    @Override
    public synchronized void step() {
        if (stepping) {
            pause();
        } else {
            vm.step();
        }
    }

    @Override
    public synchronized void resume() {
        stepping = mustStep() && vm.obstacle().isEmpty();
        if (!stepping) {
            vm.resume();
        } else if (vm.state() == RunState.PAUSED) {
            vm.step();
        } else {
            vm.pause();
        }
    }

    @Override
    public synchronized void setFilters(List<EventFilter> newFilters) {
        filters = List.copyOf(newFilters);
        vm.setFilters(newFilters);
    }

    private boolean mustStep() {
        return verifies || !breakpoints.isEmpty();
    }
}
