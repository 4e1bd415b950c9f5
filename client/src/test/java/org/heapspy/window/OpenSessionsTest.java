package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.source.RunState;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenSessionsTest {
    private static final String FIRST = "sim:semispace";
    private static final String SECOND = "sim:generational";

    @TempDir
    Path folder;

    private final Settings settings = new Settings(new MemoryPreferences());
    private final OpenSessions sessions = new OpenSessions(
            new WindowOptions(null, true, new Session.Options(false, Long.MAX_VALUE, Long.MAX_VALUE), 0), settings);

    @AfterEach
    void close() {
        GuiActionRunner.execute(sessions::close);
        sessions.disconnects().join();
    }

    @Test
    void whatIsOpenStaysUntilTheNextHasBegunAndIsThenClosed() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> sessions.open(SECOND, true));
        assertThat(sessions.current().sides()).containsExactly(first);
        expectSides(SECOND);
        eventually(() -> assertThat(first.sourceReader().state()).isEqualTo(RunState.ENDED));
        assertThat(settings.recents()).containsExactly(SECOND, FIRST);
    }

    @Test
    void aSourceThatCannotBeOpenedIsExplainedAndCanBeTriedAgain() throws IOException {
        Session first = open(FIRST);
        Path late = folder.resolve("quirks.wire");
        GuiActionRunner.execute(() -> sessions.open(late.toString(), false));
        expect(() -> assertThat(sessions.problem().text()).contains("quirks.wire"));
        assertThat(sessions.current().sides()).containsExactly(first);
        assertThat(settings.recents()).containsExactly(FIRST);
        Files.write(late, Samples.bytes("quirks.wire"));
        GuiActionRunner.execute(sessions::reopen);
        expectSides(late.toString());
        assertThat(sessions.problem()).isEqualTo(BannerMessage.NONE);
    }

    @Test
    void aMalformedNameIsAProblemAndOpensNothing() {
        GuiActionRunner.execute(() -> sessions.open("pid:x", false));
        assertThat(sessions.problem().text()).contains("process id");
        assertThat(sessions.opening()).isEmpty();
    }

    @Test
    void aCancelledSourceNeverReplacesWhatIsOpen() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> {
            sessions.open(SECOND, true);
            sessions.cancel();
            sessions.tick();
        });
        assertThat(sessions.opening()).isEmpty();
        assertThat(sessions.current().sides()).containsExactly(first);
    }

    @Test
    void openingBesideKeepsTheSessionAndClosingASideFreesTheOther() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> sessions.openBeside(SourceSpec.parse(SECOND)));
        expectSides(FIRST, SECOND);
        assertThat(sessions.current().sides().get(0)).isSameAs(first);
        Session second = sessions.current().sides().get(1);
        assertThat(second.cursor().hasLiveEnd()).isFalse();
        GuiActionRunner.execute(sessions::closeActiveSide);
        assertThat(sessions.current().sides()).containsExactly(second);
        assertThat(second.cursor().hasLiveEnd()).isTrue();
        GuiActionRunner.execute(sessions::reopen);
        expectSides(SECOND);
        assertThat(sessions.current().active()).isNotSameAs(second);
    }

    @Test
    void aVmIsLeftBeforeItIsOpenedAgain() throws IOException {
        try (var vm = new UnforgivingServer(8)) {
            Session first = open(vm.address().toString());
            GuiActionRunner.execute(sessions::reopen);
            expect(() -> assertThat(sessions.current().active()).isNotSameAs(first));
            assertThat(sessions.problem()).isEqualTo(BannerMessage.NONE);
            close();
            vm.assertLeftRunning();
        }
    }

    @Test
    void aServerThatHasGoneIsNoLongerAwaitedOnceItsSideIsClosed() throws IOException {
        Session simulation;
        try (var vm = new UnforgivingServer(8)) {
            open(vm.address().toString());
            GuiActionRunner.execute(() -> sessions.openBeside(SourceSpec.parse(FIRST)));
            expectSides(vm.address().toString(), FIRST);
            simulation = sessions.current().sides().get(1);
        }
        expect(() -> assertThat(sessions.awaitedReturn()).isPresent());

        GuiActionRunner.execute(sessions::closeActiveSide);

        assertThat(sessions.current().sides()).containsExactly(simulation);
        assertThat(sessions.awaitedReturn()).isEmpty();
    }

    @Test
    void aFailureThatIsDismissedStaysDismissed() throws IOException {
        try (var vm = new UnforgivingServer(8)) {
            Session session = open(vm.address().toString());
            vm.injected.add(HexFormat.of().parseHex("0000000a000a2c2a6300fffffd66"));
            GuiActionRunner.execute(session.cursor()::resumeVm);
            expect(() -> assertThat(sessions.problem().text()).contains("garbled"));
            GuiActionRunner.execute(() -> {
                sessions.dismissProblem();
                sessions.tick();
            });
            assertThat(sessions.problem()).isEqualTo(BannerMessage.NONE);
        }
    }

    private Session open(String source) {
        GuiActionRunner.execute(() -> sessions.open(source, true));
        expectSides(source);
        return sessions.current().active();
    }

    private void expectSides(String... sources) {
        expect(() -> assertThat(sessions.opening()).isEmpty());
        assertThat(sessions.current().sides())
                .extracting(side -> side.spec().text())
                .containsExactly(sources);
    }

    private void expect(Runnable assertion) {
        eventually(() -> GuiActionRunner.execute(() -> {
            sessions.tick();
            assertion.run();
        }));
    }
}
