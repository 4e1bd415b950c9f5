package org.heapspy.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Stall;
import org.junit.jupiter.api.Test;

class RunTotalsTest {
    private final RunTotals totals = new RunTotals();

    @Test
    void percentilesArePausesThatHappened() {
        assertThat(PauseStatistics.of(LongStream.rangeClosed(1, 200), true))
                .isEqualTo(new PauseStatistics(200, 20_100, 100, 190, 198, 200, true));
    }

    @Test
    void aPauseCountsOnceThoughItsFrameAndItsCollectionBothHaveIt() {
        totals.frame(frameEndingAPause(0, 30));
        totals.report(collection(GcCollection.Scope.YOUNG, 0, 30));
        totals.report(collection(GcCollection.Scope.FULL, 1, 500));
        totals.frame(frameEndingAPause(2, 4));

        assertThat(totals.pauses().count()).isEqualTo(3);
        assertThat(totals.pauses().total()).isEqualTo(534);
        assertThat(totals.pausesByScope().get(GcCollection.Scope.FULL).longest())
                .isEqualTo(500);
    }

    @Test
    void collectionsWithoutPausesLeaveThePausesUnknown() {
        totals.begin(new Run("", "", "", List.of(), List.of(), Map.of(), RunTraits.of(RunTraits.Origin.HOTSPOT)));
        assertThat(totals.pauses().known()).isTrue();

        totals.report(collection(GcCollection.Scope.MAJOR, 0, Readings.UNKNOWN));

        assertThat(totals.pauses().known()).isFalse();
    }

    @Test
    void stallsAddUpByKind() {
        totals.report(Stall.ofVmSafepoint(100, 5, 20));
        totals.report(Stall.ofVmSafepoint(200, 1, 7));
        totals.report(Stall.endingAt(Stall.Kind.SAFEPOINT, 300, 2, ""));

        assertThat(totals.stalls().get(Stall.Kind.SAFEPOINT).getSum()).isEqualTo(8);
    }

    private static Frame frameEndingAPause(long index, long micros) {
        return new Frame(new Safepoint(index, 0, 0, 0, 0), new long[0], List.of(), Readings.NONE.withPause(micros));
    }

    private static GcCollection collection(GcCollection.Scope scope, long safepoint, long pauseMicros) {
        var collection = new CollectionBuilder(safepoint, scope, "");
        collection.addFrame(safepoint, 1000, Readings.NONE.withPause(pauseMicros));
        return collection.build();
    }
}
