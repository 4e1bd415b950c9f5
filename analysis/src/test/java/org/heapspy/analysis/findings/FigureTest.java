package org.heapspy.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.junit.jupiter.api.Test;

class FigureTest {
    @Test
    void stoppedTimeIsKnownOnlyIfEverySafepointGivesIt() {
        var run = new Evidence(RunTraits.of(RunTraits.Origin.HOTSPOT), true);
        assertThat(Figure.of(run)).doesNotContainKey(Figure.STOPPED);
        run.report(Stall.ofVmSafepoint(100, 5, 20));
        run.report(Stall.ofVmSafepoint(200, 1, 7));
        run.report(Stall.endingAt(Stall.Kind.ALLOCATION, 250, 9, "main"));
        assertThat(Figure.of(run)).containsEntry(Figure.STOPPED, 27.0);

        run.report(Stall.endingAt(Stall.Kind.SAFEPOINT, 300, 2, ""));

        assertThat(Figure.of(run)).doesNotContainKey(Figure.STOPPED);
    }
}
