package org.heapspy.hotspot.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;
import org.junit.jupiter.api.Test;

class FrozenClockTest {
    private final FrozenClock clock = new FrozenClock();

    @Test
    void timeStandsStillInEachFreezeAndNeverGoesBack() {
        assertThat(timeOf(90)).isEqualTo(90);
        assertThat(timeOf(105)).isEqualTo(105);
        clock.frozen(100, 1000);
        assertThat(timeOf(1102)).isEqualTo(105);
        assertThat(timeOf(1150)).isEqualTo(150);
        clock.frozen(1200, 5000);
        assertThat(timeOf(6300)).isEqualTo(300);
    }

    @Test
    void aCycleThatSpansAFreezeIsShorterByItAndKeepsItsPause() {
        clock.frozen(100, 1000);
        var cycle = new CollectionBuilder(7, GcCollection.Scope.MAJOR, "Cycle");
        cycle.addFrame(0, 50, Readings.NONE);
        cycle.addFrame(1, 1130, Readings.NONE.withPause(20));

        var adjusted = (GcCollection) clock.adjusted(cycle.build());

        assertThat(List.of(
                        adjusted.startMicros(),
                        adjusted.endMicros(),
                        adjusted.pauses().get(0).startMicros(),
                        adjusted.pauseMicros()))
                .containsExactly(50L, 130L, 110L, 20L);
    }

    private long timeOf(long uptimeMicros) {
        return clock.adjusted(new Frame(new Safepoint(1, 0, uptimeMicros, 0, 0), new long[1], List.of()))
                .safepoint()
                .timeMicros();
    }
}
