package org.heapspy.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceTest {
    private static final long SECOND = 1_000_000;

    private final Evidence run = new Evidence(RunTraits.of(RunTraits.Origin.HOTSPOT), true);

    @ParameterizedTest
    @ValueSource(ints = {0, 500, 501, 700})
    void aStallIsAtTheLastSafepointBeforeItWhetherItIsReportedEarlyOrLate(int framesBefore) {
        framesEachSecond(0, framesBefore);
        run.report(slowStopEndingAt(500 * SECOND + 900_000));
        framesEachSecond(framesBefore, 1000);

        assertThat(slowStops().safepoint()).isEqualTo(500);
    }

    @Test
    void everyStallCountsInARunWithFewerFramesThanCanWaitForThem() {
        framesEachSecond(0, 1);
        LongStream.rangeClosed(1, 10_000).forEach(second -> run.report(slowStopEndingAt(second * SECOND)));

        assertThat(slowStops().stretch().toMicros()).isGreaterThan(9999 * SECOND);
        assertThat(Figure.of(run)).containsEntry(Figure.STOPPED, 10_000 * 600_000.0);
    }

    private void framesEachSecond(long from, long to) {
        LongStream.range(from, to)
                .forEach(index ->
                        run.frame(index, index * SECOND, new HeapUse(1, 2, true), Readings.UNKNOWN, Readings.UNKNOWN));
    }

    private Finding slowStops() {
        return run.findings().stream()
                .filter(finding -> finding.rule() == RuleName.SLOW_SAFEPOINT)
                .findFirst()
                .orElseThrow();
    }

    private static Stall slowStopEndingAt(long micros) {
        return Stall.ofVmSafepoint(micros, 500_000, 600_000);
    }
}
