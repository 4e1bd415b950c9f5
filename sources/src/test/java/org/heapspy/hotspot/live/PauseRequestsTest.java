package org.heapspy.hotspot.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.heapspy.model.EventFilter;
import org.heapspy.source.RunState;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PauseRequestsTest {
    private static final List<Integer> EVENTS = List.of(0);

    private final PauseRequests requests = new PauseRequests(PauseRequests.Goal.RUN);

    @BeforeEach
    void begin() {
        requests.begun();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachStepAfterAPauseIsOneFreezePointWhetherOrNotTheJvmHasArrived(boolean arrived) {
        requests.pause();
        if (arrived) {
            requests.frozenAt(EVENTS);
        }
        requests.step();
        requests.step();
        assertThat(requests.state()).isEqualTo(RunState.PAUSING);
        if (!arrived) {
            assertThat(requests.mayGoOn())
                    .as("at a marker that is no freeze point")
                    .isTrue();
            requests.frozenAt(EVENTS);
        }
        for (int step = 0; step < 2; step++) {
            assertThat(requests.mayGoOn()).isTrue();
            assertThat(requests.mayGoOn())
                    .as("at a marker that is no freeze point")
                    .isTrue();
            assertThat(requests.wantFreezeAtOnce()).isFalse();
            requests.frozenAt(EVENTS);
        }
        assertThat(requests.mayGoOn()).isFalse();
        assertThat(requests.state()).isEqualTo(RunState.PAUSED);
    }

    @Test
    void aPauseDuringAStepDoesNotWaitForACollection() {
        freeze();
        requests.step();
        assertThat(requests.mayGoOn()).isTrue();

        requests.pause();

        assertThat(requests.wantFreezeAtOnce()).isTrue();
    }

    @Test
    void aPauseOfAFrozenJvmLeavesTheNextStepToACollection() {
        freeze();
        requests.pause();
        requests.step();

        assertThat(requests.mayGoOn()).isTrue();
        assertThat(requests.wantFreezeAtOnce()).isFalse();
    }

    @Test
    void aFilterFreezesTheJvmOnlyIfItIsStillSetWhenTheJvmArrives() {
        requests.setFilters(List.of(new EventFilter(true, 7, true, 1)));
        assertThat(requests.frozenAt(EVENTS)).isEqualTo(Duration.ofMillis(7));
        assertThat(requests.mayGoOn()).isFalse();

        requests.setFilters(EventFilter.defaults(1));
        requests.resume();

        assertThat(requests.frozenAt(EVENTS)).isZero();
        assertThat(requests.mayGoOn()).isTrue();
    }

    @Test
    void aPauseThatFollowsAResumeBeforeTheJvmHasMovedIsAnnounced() {
        freeze();
        requests.announceTo(new Collected());
        requests.resume();
        requests.pause();

        var told = new Collected();
        requests.announceTo(told);

        assertThat(told.state).isEqualTo(RunState.PAUSED);
    }

    @Test
    void anObstacleLetsAFrozenJvmGoAndIsWarnedOfOnce() {
        var told = new Collected();
        freeze();
        requests.obstruct("No.");
        requests.announceTo(told);
        requests.step();
        requests.announceTo(told);

        assertThat(requests.mayGoOn()).isTrue();
        assertThat(requests.needGates()).isFalse();
        assertThat(told.state).isEqualTo(RunState.RUNNING);
        assertThat(told.warnings).hasSize(1);
    }

    private void freeze() {
        requests.pause();
        requests.frozenAt(EVENTS);
        assertThat(requests.state()).isEqualTo(RunState.PAUSED);
    }
}
