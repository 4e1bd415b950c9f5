package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.RunState;
import org.heapspy.testing.Heaps;
import org.heapspy.timeline.Breakpoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineCursorTest {
    private static final int FRAMES = 10;

    @TempDir
    Path folder;

    private final Sessions sessions = new Sessions();
    private Session session;
    private TimelineCursor cursor;

    @AfterEach
    void close() {
        sessions.close();
    }

    @Test
    void theCursorStaysWithinAFileAndShowsEachFrameWithTheOneBefore() throws IOException {
        open(recording());
        act(cursor::back);
        expectShown(0);
        assertThat(cursor.canStepBack()).isFalse();
        act(() -> cursor.moveTo(5));
        act(cursor::forward);
        expectShown(6);
        assertThat(cursor.shown().previous().safepoint().index()).isEqualTo(5);
        act(() -> cursor.moveTo(99));
        expectShown(FRAMES - 1);
        assertThat(cursor.isInPast()).isFalse();
    }

    @Test
    void playbackStopsAtTheEndAndStartsAgainFromTheBeginning() throws IOException {
        open(recording());
        act(() -> cursor.setSpeed(256));
        act(cursor::togglePlay);
        expectShown(FRAMES - 1);
        assertThat(cursor.isMoving()).isFalse();
        act(cursor::togglePlay);
        assertThat(cursor.position()).isZero();
        assertThat(cursor.isMoving()).isTrue();
        act(cursor::forward);
        assertThat(cursor.isMoving()).isFalse();
    }

    @Test
    void fastPlaybackSkipsNoBreakpoint() throws IOException {
        open(recording());
        expectShown(0);
        act(() -> session.breakpoints()
                .add(new Breakpoint(
                        "seven",
                        Condition.summaryCrosses(
                                session.runData().run().spaces().get(0), 0, 0, 7),
                        session.runData().timeline())));
        act(() -> cursor.setSpeed(256));
        act(cursor::togglePlay);
        expect(() -> assertThat(cursor.isPlaying()).isFalse());
        assertThat(cursor.position()).isEqualTo(7);
    }

    @Test
    void forwardStepsTheVmOnlyAtTheLiveEnd() {
        open("sim:semispace");
        stepTo(2);
        act(cursor::back);
        expectShown(1);
        assertThat(cursor.isInPast()).isTrue();
        act(cursor::forward);
        expectShown(2);
        assertThat(cursor.isFollowing()).isTrue();
        assertThat(session.source().state()).isEqualTo(RunState.PAUSED);
        assertThat(session.runData().span().size()).isEqualTo(3);
    }

    @Test
    void theVmIsShownAsPausedOnlyWithTheFrameAtWhichItPaused() {
        open("sim:semispace");
        stepTo(0);
        act(cursor::forward);
        Sessions.tickUntil(() -> {}, () -> assertThat(session.source().state()).isEqualTo(RunState.PAUSED));

        act(() -> assertThat(cursor.shownState()).isEqualTo(RunState.PAUSING));
        expectShown(1);
        act(() -> assertThat(cursor.shownState()).isEqualTo(RunState.PAUSED));
    }

    @Test
    void theVmIsResumedAndPausedWhileTheCursorStaysInThePast() {
        open("sim:semispace");
        stepTo(1);
        act(cursor::toStart);
        act(cursor::resumeVm);
        expect(() -> assertThat(session.runData().span().size()).isGreaterThan(3));
        assertThat(cursor.canPauseVm()).isTrue();
        assertThat(cursor.isMoving()).isFalse();
        act(cursor::pauseVm);
        expect(() -> assertThat(session.source().state()).isEqualTo(RunState.PAUSED));
        expectShown(0);
        act(cursor::toEnd);
        expectShown(session.runData().span().to() - 1);
    }

    @Test
    void aRunThatEndedBeforeItsFirstSafepointDoesNotPlay() {
        open("sim:semispace");
        session.sourceReader().stop();
        expect(() -> assertThat(cursor.isAtEndOfRun()).isTrue());
        act(cursor::togglePlay);
        assertThat(List.of(cursor.isMoving(), cursor.canPauseVm(), cursor.canResumeVm()))
                .containsOnly(false);
    }

    private void open(Object source) {
        session = sessions.open(source);
        cursor = session.cursor();
    }

    private void stepTo(int last) {
        for (int index = 0; index <= last; index++) {
            act(cursor::forward);
            expectShown(index);
            expect(() -> assertThat(session.source().state()).isEqualTo(RunState.PAUSED));
        }
    }

    private void expectShown(long index) {
        expect(() -> assertThat(
                        session.cursor().frame().map(frame -> frame.safepoint().index()))
                .contains(index));
    }

    private void expect(Runnable assertion) {
        Sessions.tickUntil(session::tick, assertion);
    }

    private static void act(Runnable action) {
        Sessions.onEventThread(action);
    }

    /** At safepoint n, n bytes are used. */
    private Path recording() throws IOException {
        Run run = Heaps.run(1);
        Path file = folder.resolve("run.heapspy");
        try (var writer = RecordingWriter.create(file, false, run)) {
            for (int index = 0; index < FRAMES; index++) {
                writer.frame(Heaps.frame(run, index, index));
            }
        }
        return file;
    }
}
