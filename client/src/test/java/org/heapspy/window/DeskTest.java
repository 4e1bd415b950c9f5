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

class DeskTest {
    private static final String FIRST = "sim:semispace";
    private static final String SECOND = "sim:generational";

    @TempDir
    Path folder;

    private final Settings settings = new Settings(new MemoryPreferences());
    private final Desk desk =
            new Desk(new Launch(null, true, new Session.Options(false, Long.MAX_VALUE, Long.MAX_VALUE), 0), settings);

    @AfterEach
    void close() {
        GuiActionRunner.execute(desk::close);
        desk.leaving().join();
    }

    @Test
    void whatIsOpenStaysUntilTheNextHasBegunAndIsThenClosed() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> desk.open(SECOND, true));
        assertThat(desk.current().sides()).containsExactly(first);
        expectSides(SECOND);
        eventually(() -> assertThat(first.intake().state()).isEqualTo(RunState.ENDED));
        assertThat(settings.recents()).containsExactly(SECOND, FIRST);
    }

    @Test
    void aSourceThatCannotBeOpenedIsExplainedAndCanBeTriedAgain() throws IOException {
        Session first = open(FIRST);
        Path late = folder.resolve("quirks.wire");
        GuiActionRunner.execute(() -> desk.open(late.toString(), false));
        expect(() -> assertThat(desk.problem().text()).contains("quirks.wire"));
        assertThat(desk.current().sides()).containsExactly(first);
        assertThat(settings.recents()).containsExactly(FIRST);
        Files.write(late, Samples.bytes("quirks.wire"));
        GuiActionRunner.execute(desk::reopen);
        expectSides(late.toString());
        assertThat(desk.problem()).isEqualTo(Problem.NONE);
    }

    @Test
    void aMalformedNameIsAProblemAndOpensNothing() {
        GuiActionRunner.execute(() -> desk.open("pid:x", false));
        assertThat(desk.problem().text()).contains("process id");
        assertThat(desk.opening()).isEmpty();
    }

    @Test
    void aCancelledSourceNeverReplacesWhatIsOpen() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> {
            desk.open(SECOND, true);
            desk.cancel();
            desk.tick();
        });
        assertThat(desk.opening()).isEmpty();
        assertThat(desk.current().sides()).containsExactly(first);
    }

    @Test
    void openingBesideKeepsTheSessionAndClosingASideFreesTheOther() {
        Session first = open(FIRST);
        GuiActionRunner.execute(() -> desk.openBeside(SourceSpec.parse(SECOND)));
        expectSides(FIRST, SECOND);
        assertThat(desk.current().sides().get(0)).isSameAs(first);
        Session second = desk.current().sides().get(1);
        assertThat(second.playhead().hasPresent()).isFalse();
        GuiActionRunner.execute(desk::closeActiveSide);
        assertThat(desk.current().sides()).containsExactly(second);
        assertThat(second.playhead().hasPresent()).isTrue();
        GuiActionRunner.execute(desk::reopen);
        expectSides(SECOND);
        assertThat(desk.current().active()).isNotSameAs(second);
    }

    @Test
    void aVmIsLeftBeforeItIsOpenedAgain() throws IOException {
        try (var vm = new UnforgivingServer(8)) {
            Session first = open(vm.address().toString());
            GuiActionRunner.execute(desk::reopen);
            expect(() -> assertThat(desk.current().active()).isNotSameAs(first));
            assertThat(desk.problem()).isEqualTo(Problem.NONE);
            close();
            vm.assertLeftRunning();
        }
    }

    @Test
    void aFailureThatIsDismissedStaysDismissed() throws IOException {
        try (var vm = new UnforgivingServer(8)) {
            Session session = open(vm.address().toString());
            vm.injected.add(HexFormat.of().parseHex("0000000a000a2c2a6300fffffd66"));
            GuiActionRunner.execute(session.playhead()::resumeVm);
            expect(() -> assertThat(desk.problem().text()).contains("garbled"));
            GuiActionRunner.execute(() -> {
                desk.dismissProblem();
                desk.tick();
            });
            assertThat(desk.problem()).isEqualTo(Problem.NONE);
        }
    }

    private Session open(String source) {
        GuiActionRunner.execute(() -> desk.open(source, true));
        expectSides(source);
        return desk.current().active();
    }

    private void expectSides(String... sources) {
        expect(() -> assertThat(desk.opening()).isEmpty());
        assertThat(desk.current().sides())
                .extracting(side -> side.spec().text())
                .containsExactly(sources);
    }

    private void expect(Runnable assertion) {
        eventually(() -> GuiActionRunner.execute(() -> {
            desk.tick();
            assertion.run();
        }));
    }
}
