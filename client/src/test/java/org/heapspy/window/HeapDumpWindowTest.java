package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JMenuItem;
import org.assertj.swing.core.NameMatcher;
import org.assertj.swing.finder.JOptionPaneFinder;
import org.assertj.swing.fixture.JOptionPaneFixture;
import org.heapspy.file.FileSource;
import org.heapspy.model.StreamLayout;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.window.icicle.IcicleCanvas;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapDumpWindowTest extends WindowTestBase {
    @TempDir
    static Path dumps;

    private static Path smaller;
    private static Path larger;

    @BeforeAll
    static void dump() throws IOException {
        smaller = LibraryJvm.dump(dumps, 20_000);
        larger = LibraryJvm.dump(dumps, 100_000);
    }

    @Test
    void aDumpOpensAtItsHoldersAndItsFindingSaysWhyThatIsAlive() {
        open(larger, false);
        rowWith("holders", "Library.LOANS");
        tab("Findings");
        click("Library.LOANS holds the most memory");
        expectText("Object: Why is it alive?", "system class");
        find("› Library.LOANS", AbstractButton.class);
        click("Show Tiles");
        expectLegend("Heap", "byte[]", "Library$Page");
        pick("Stream of Heap", "Holder");
        expectLegend("Heap", "Library.LOANS", "Library.book");
    }

    @Test
    void saveAsHasTheHoldersThatTheWindowShows() throws SourceException {
        open(smaller, false);
        rowWith("holders", "Library.LOANS");

        choose("Save as…");
        Path saved = saveAs("dump.heapspy");

        eventually(() -> assertThat(saved).exists());
        List<StreamLayout> streams =
                Collected.from(new FileSource(saved)).last().layouts().get(0).streams();
        assertThat(streams).map(StreamLayout::name).containsExactly("Used", "Class", "Holder", "Reachable", "Garbage");
        assertThat(streams.get(2).enumNames()).contains("Library.LOANS");
    }

    @Test
    void theTreeFoldsAChainAndAClassMergesItsPaths() {
        open(smaller, false);
        tab("Classes");
        filter("classes", "Library$Loan");
        expect("Note on the classes", "rows shown");
        expectRow("Table of classes", "Library$Loan", "20,000", "469 KB", "2.75 MB");
        clickRow("classes", 0);
        expect("Class: Loader", "AppClassLoader 0x");
        expectText("Class: 20,000 (100.0%) alive through", "Library.LOANS");

        tab("Objects");
        expectRow("Table of objects", "class Library");
        clickRow("objects", 0);
        press(KeyEvent.VK_ENTER);
        expectRow("Table of objects", "30,000 × Library$Page, in a chain", "Library.book", "469 KB");
    }

    @Test
    void theTotalsByStrengthAreInViewAndASoftObjectIsNoGarbage() {
        open(smaller, false);
        expect("Heap by strength", "MB strong");
        expect("Heap by strength", "B soft");
        tab("Objects");
        expectRow("Table of objects", "class Library");
        clickRow("objects", 0);
        press(KeyEvent.VK_ENTER);
        openRow("objects", "Its fields");
        openRow("objects", "cover");
        selectRow("objects", "referent");
        expect("Object heading", "Library$Cover");
        expectText("Object: It is softly reachable", "when memory runs short");
        expectText("Object: Why is it alive?", "system class");
    }

    @Test
    void allTheReferrersOfAnObjectCanBeListed() {
        open(smaller, false);
        tab("Objects");
        expectRow("Table of objects", "class Library");
        clickRow("objects", 0);
        click("SHELF = Library$Shelf");
        expect("Object: Pointed to by", "20,001 fields");
        click("Show 100 more");

        eventually(() -> assertThat(onSwing(() -> robot.finder()
                        .findAll(main.frame(), part -> "Library$Loan.shelf".equals(part.getName()))
                        .size()))
                .isBetween(111, 112));
    }

    @Test
    void aDumpThatShrinksKeepsItsObjectsAndSaysWhyItHasNoValues() throws IOException {
        Path dump = Files.copy(smaller, folder.resolve("shrinking.hprof"));
        open(dump, false);
        tab("Waste");
        rowWith("waste", "Library.LOANS");
        Files.write(dump, new byte[0]);

        tab("Objects");
        expectRow("Table of objects", "class Library");
        clickRow("objects", 0);
        press(KeyEvent.VK_ENTER);
        expectRow("Table of objects", "30,000 × Library$Page, in a chain", "Library.book", "469 KB");
        expectText("Object: Value", "The dump has shrunk or been overwritten");
    }

    @Test
    void twoDumpsGiveGrowthByHolderAndByClass() {
        show(OpenRequest.of(new SourceSpec.File(smaller), new SourceSpec.File(larger)), false);

        expectRow("Table of comparison", "Library.LOANS, which keeps growing", "+15.5 MB");
        tab("Classes");
        expectRow("Table of classes", "Library$Loan", "100,000", "+80,000");
        eventually(() -> assertThat(onSwing(
                        () -> robot.finder().findAll(new NameMatcher("Icicle", IcicleCanvas.class, true)).stream()
                                .flatMap(side -> ((IcicleCanvas) side).icicle().stream())
                                .map(chart -> chart.boxes().get(0).block().note())
                                .toList()))
                .containsExactly("+15.5 MB", "+15.5 MB"));
    }

    @ParameterizedTest
    @CsvSource({"G1, with no collection", "Z, does a full collection"})
    void dumpNowSaysItsCostAndOpensBesideTheRun(String collector, String cost) throws IOException {
        try (var jvm = new LibraryJvm(Jdks.OURS, dumps, 1000, "-Xmx64m", "-XX:+Use" + collector + "GC")) {
            open("pid:" + jvm.process.pid(), false);
            expect("Application", "running");
            eventually(() -> assertThat(onSwing(() -> robot.finder()
                            .findByName(main.frame().getJMenuBar(), "Dump now…", JMenuItem.class, false)
                            .isEnabled()))
                    .isTrue());
            choose("Dump now…");
            JOptionPaneFixture question = JOptionPaneFinder.findOptionPane().using(robot);
            assertThat(Arrays.deepToString(new Object[] {onSwing(question.target()::getMessage)}))
                    .contains(cost, "passwords");
            question.buttonWithText("Dump").click();
            saveAs("now.hprof");

            find("Second side", JComponent.class);
            press(KeyEvent.VK_X);
            expect("Source", "now.hprof");
            assertThat(jvm.process.isAlive()).isTrue();
        }
    }
}
