package org.heapspy.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.RunState;
import org.heapspy.testing.Heaps;
import org.heapspy.timeline.Breakpoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayheadTest {
    private static final int FRAMES = 10;

    @TempDir
    Path folder;

    private final Sessions sessions = new Sessions();
    private Session session;
    private Playhead playhead;

    @AfterEach
    void close() {
        sessions.close();
    }

    @Test
    void theCursorStaysWithinAFileAndShowsEachFrameWithTheOneBefore() throws IOException {
        open(recording());
        act(playhead::back);
        expectShown(0);
        assertThat(playhead.hasPast()).isFalse();
        act(() -> playhead.moveTo(5));
        act(playhead::forward);
        expectShown(6);
        assertThat(playhead.shown().previous().safepoint().index()).isEqualTo(5);
        act(() -> playhead.moveTo(99));
        expectShown(FRAMES - 1);
        assertThat(playhead.isLookingBack()).isFalse();
    }

    @Test
    void playbackStopsAtTheEndAndStartsAgainFromTheBeginning() throws IOException {
        open(recording());
        act(() -> playhead.setSpeed(256));
        act(playhead::togglePlay);
        expectShown(FRAMES - 1);
        assertThat(playhead.isMoving()).isFalse();
        act(playhead::togglePlay);
        assertThat(playhead.position()).isZero();
        assertThat(playhead.isMoving()).isTrue();
        act(playhead::forward);
        assertThat(playhead.isMoving()).isFalse();
    }

    @Test
    void fastPlaybackSkipsNoBreakpoint() throws IOException {
        open(recording());
        expectShown(0);
        act(() -> session.addBreakpoint(new Breakpoint.SummaryCrosses("seven", 0, 0, 0, 7)));
        act(() -> playhead.setSpeed(256));
        act(playhead::togglePlay);
        expect(() -> assertThat(playhead.isPlaying()).isFalse());
        assertThat(playhead.position()).isEqualTo(7);
    }

    @Test
    void forwardStepsTheVmOnlyAtTheLiveEnd() {
        open("sim:semispace");
        stepTo(2);
        act(playhead::back);
        expectShown(1);
        assertThat(playhead.isLookingBack()).isTrue();
        act(playhead::forward);
        expectShown(2);
        assertThat(playhead.isFollowing()).isTrue();
        assertThat(session.intake().state()).isEqualTo(RunState.PAUSED);
        assertThat(session.timeline().span().size()).isEqualTo(3);
    }

    @Test
    void theVmIsResumedAndPausedWhileTheCursorStaysInThePast() {
        open("sim:semispace");
        stepTo(1);
        act(playhead::toStart);
        act(playhead::resumeVm);
        expect(() -> assertThat(session.timeline().span().size()).isGreaterThan(3));
        assertThat(playhead.canPauseVm()).isTrue();
        assertThat(playhead.isMoving()).isFalse();
        act(playhead::pauseVm);
        expect(() -> assertThat(session.intake().state()).isEqualTo(RunState.PAUSED));
        expectShown(0);
        act(playhead::toEnd);
        expectShown(session.timeline().span().to() - 1);
    }

    @Test
    void aRunThatEndedBeforeItsFirstSafepointDoesNotPlay() {
        open("sim:semispace");
        session.intake().stop();
        expect(() -> assertThat(playhead.isAtEndOfRun()).isTrue());
        act(playhead::togglePlay);
        assertThat(List.of(playhead.isMoving(), playhead.canPauseVm(), playhead.canResumeVm()))
                .containsOnly(false);
    }

    private void open(Object source) {
        session = sessions.open(source);
        playhead = session.playhead();
    }

    private void stepTo(int last) {
        for (int index = 0; index <= last; index++) {
            act(playhead::forward);
            expectShown(index);
            expect(() -> assertThat(session.intake().state()).isEqualTo(RunState.PAUSED));
        }
    }

    private void expectShown(long index) {
        expect(() -> assertThat(session.frame().map(frame -> frame.safepoint().index()))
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
