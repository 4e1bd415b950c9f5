package org.heapspy.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;

class BreakpointStepperTest {
    private static final Run RUN = Heaps.run(1);
    private static final Breakpoint AT_END = Breakpoint.atEvent(1, new Timeline(Heaps.run(1), 0));
    private static final Breakpoint HALF_FULL =
            new Breakpoint("half full", Condition.summaryCrosses(RUN.spaces().get(0), 0, 0, 500), new Timeline(RUN, 0));

    private final ScriptedVm vm = new ScriptedVm();
    private final BreakpointStepper control = new BreakpointStepper(vm);
    private int index;

    @Test
    void withNoBreakpointTheVmRunsFreely() {
        control.resume();
        assertThat(reach(1)).isEmpty();
        assertThat(vm.state()).isEqualTo(RunState.RUNNING);
    }

    @Test
    void anArmedVmIsSteppedReadsAsRunningAndStopsAtTheHit() {
        control.resume();
        control.arm(List.of(HALF_FULL));
        for (int used : new int[] {100, 499}) {
            assertThat(reach(used)).isEmpty();
            assertThat(vm.state()).isEqualTo(RunState.PAUSING);
            assertThat(control.state()).isEqualTo(RunState.RUNNING);
        }
        assertThat(reach(500)).contains(HALF_FULL);
        assertThat(control.state()).isEqualTo(RunState.PAUSED);
        control.resume();
        assertThat(reach(600)).isEmpty();
        assertThat(reach(0)).contains(HALF_FULL);
    }

    @Test
    void aCrossingIsFoundAcrossSafepointsThatLackTheSummary() {
        control.arm(List.of(HALF_FULL));
        control.resume();
        assertThat(reachWithoutSummary()).isEmpty();
        assertThat(reach(900)).isEmpty();
        assertThat(reachWithoutSummary()).isEmpty();
        assertThat(reach(100)).contains(HALF_FULL);
    }

    @Test
    void armingLeavesAPausedVmPausedAndComparesWithTheSafepointShown() {
        control.step();
        reach(100);
        control.arm(List.of(HALF_FULL));
        assertThat(control.state()).isEqualTo(RunState.PAUSED);
        control.resume();
        assertThat(reach(900)).contains(HALF_FULL);
    }

    @Test
    void removingTheLastBreakpointLetsTheVmRunFreely() {
        control.arm(List.of(AT_END));
        control.resume();
        control.arm(List.of());
        assertThat(vm.state()).isEqualTo(RunState.RUNNING);
    }

    @Test
    void aStepWhileRunningPausesAndASingleStepHitsNothing() {
        control.arm(List.of(AT_END));
        control.resume();
        control.step();
        reach(0);
        assertThat(control.state()).isEqualTo(RunState.PAUSED);
        control.step();
        assertThat(reach(0)).isEmpty();
        assertThat(control.state()).isEqualTo(RunState.PAUSED);
    }

    @Test
    void aFilterThatPausesStopsASteppedVm() {
        control.setFilters(List.of(new EventFilter(true, 0, true, 1), EventFilter.DEFAULT));
        control.arm(List.of(HALF_FULL));
        control.resume();
        assertThat(reach(0)).isEmpty();
        assertThat(control.state()).isEqualTo(RunState.PAUSED);
    }

    @Test
    void aVmThatCanOnlyBeWatchedIsNotStepped() {
        vm.obstacle = "It cannot be paused.";
        control.arm(List.of(AT_END));
        control.resume();
        assertThat(vm.state()).isEqualTo(RunState.RUNNING);
    }

    @Test
    void aVmThatEndsWhileSteppedHasEnded() {
        control.arm(List.of(AT_END));
        control.resume();
        vm.state = RunState.ENDED;
        assertThat(control.state()).isEqualTo(RunState.ENDED);
    }

    private Optional<Breakpoint> reach(int used) {
        return deliver(Heaps.frame(RUN, index++, used));
    }

    private Optional<Breakpoint> reachWithoutSummary() {
        Frame frame = Heaps.frame(RUN, index++, 0);
        return deliver(new Frame(
                frame.safepoint(),
                frame.counts(),
                List.of(Space.blank(RUN.spaces().get(0)))));
    }

    private Optional<Breakpoint> deliver(Frame frame) {
        assertThat(vm.state()).as("a paused VM reaches no safepoint").isNotEqualTo(RunState.PAUSED);
        Optional<Breakpoint> hit = control.check(frame);
        if (vm.state == RunState.PAUSING) {
            vm.state = RunState.PAUSED;
            control.paused();
        }
        return hit;
    }

    private static final class ScriptedVm implements Control {
        private RunState state = RunState.PAUSED;
        private String obstacle = "";

        @Override
        public RunState state() {
            return state;
        }

        @Override
        public String obstacle() {
            return obstacle;
        }

        @Override
        public void pause() {
            state = state == RunState.RUNNING ? RunState.PAUSING : state;
        }

        @Override
        public void step() {
            state = RunState.PAUSING;
        }

        @Override
        public void resume() {
            state = RunState.RUNNING;
        }

        @Override
        public void setFilters(List<EventFilter> filters) {}
    }
}
