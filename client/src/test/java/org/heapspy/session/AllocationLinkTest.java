package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllocationLinkTest {
    @TempDir
    Path folder;

    private final Sessions sessions = new Sessions();
    private List<Session> sides;
    private AllocationLink link;

    @AfterEach
    void close() {
        sessions.close();
    }

    @Test
    void oneSideWaitsWhileTheOtherCollectsAndBackRetracesTheSteps() throws IOException {
        link(recording(10, 20, 20, 20, 30), recording(10, 20, 30, 30));
        int[][] places = {{0, 0}, {1, 1}, {2, 1}, {3, 1}, {4, 2}, {4, 3}};
        for (int step = 1; step < places.length; step++) {
            Sessions.onEventThread(link::forward);
            expectAt(places[step][0], places[step][1]);
        }
        for (int step = places.length - 2; step >= 0; step--) {
            Sessions.onEventThread(link::back);
            expectAt(places[step][0], places[step][1]);
        }
        assertThat(link.canStepBack()).isFalse();
    }

    @Test
    void aCursorThatIsMovedBringsTheOtherToTheSameAllocation() throws IOException {
        link(recording(10, 20, 30, 40, 50), recording(10, 10, 25, 40, 40, 60));
        Sessions.onEventThread(() -> sides.get(0).cursor().moveTo(3));
        expectAt(3, 3);
        Sessions.onEventThread(() -> sides.get(1).cursor().moveTo(2));
        expectAt(1, 2);
        Sessions.onEventThread(link::toEnd);
        expectAt(4, 5);
        Sessions.onEventThread(link::toStart);
        expectAt(0, 0);
    }

    @Test
    void playStopsOnceWhereASideEndsThenRunsToTheEndAndThenStartsAgain() throws IOException {
        link(recording(10, 20), recording(10, 20, 30, 40, 50));
        playUntilItStops();
        expectAt(1, 2);
        playUntilItStops();
        expectAt(1, 4);
        playUntilItStops();
        expectAt(1, 2);
    }

    @Test
    void liveSimulationsAreSteppedOnlyJustAheadOfTheCursor() {
        link(sessions.open("sim:semispace"), sessions.open("sim:generational"));
        for (int step = 0; step < 5; step++) {
            Sessions.onEventThread(link::forward);
        }
        expect(() -> assertThat(position(0) + position(1)).isGreaterThanOrEqualTo(5));
        for (int side = 0; side < 2; side++) {
            assertThat(sides.get(side).runData().span().to()).isLessThanOrEqualTo(position(side) + 2);
        }
    }

    @Test
    void aSideThatEndedWithNoSafepointStopsPlay() {
        Session empty = sessions.open("sim:semispace");
        empty.sourceReader().stop();
        link(empty, sessions.open("sim:semispace"));
        playUntilItStops();
        expectAt(0, 0);
    }

    private void link(Session first, Session second) {
        sides = List.of(first, second);
        Sessions.onEventThread(() -> link = new AllocationLink(sides, false));
    }

    private void playUntilItStops() {
        Sessions.onEventThread(() -> {
            link.setSpeed(256);
            link.togglePlay();
            assertThat(link.isMoving()).isTrue();
        });
        expect(() -> assertThat(link.isMoving()).isFalse());
    }

    private void expectAt(int first, int second) {
        expect(() -> assertThat(List.of(position(0), position(1))).containsExactly(first, second));
    }

    private int position(int side) {
        return sides.get(side).cursor().position();
    }

    private void expect(Runnable assertion) {
        Sessions.tickUntil(
                () -> {
                    link.align();
                    sides.forEach(Session::tick);
                },
                assertion);
    }

    /** One safepoint for each number of bytes allocated so far. */
    private Session recording(long... allocated) throws IOException {
        Run run = Heaps.run(1);
        Path file = Files.createTempFile(folder, "side", ".heapspy");
        try (var writer = RecordingWriter.create(file, true, run)) {
            for (int index = 0; index < allocated.length; index++) {
                writer.frame(Heaps.frame(run, index, 0).with(Readings.NONE.withAllocated(allocated[index])));
            }
        }
        return sessions.open(file);
    }
}
