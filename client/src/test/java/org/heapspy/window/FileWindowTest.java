package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.EventQueue;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JRootPane;
import javax.swing.JTextArea;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.hotspot.Gc;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.window.heap.TileCanvas;
import org.junit.jupiter.api.Test;

class FileWindowTest extends WindowTestBase {

    @Test
    void aRegionLogOpensByTypeAndFill() {
        open(SAMPLES.resolve("hotspot/g1-regions-jdk17.log.gz"), false);
        expectStatus("Paused before GC 0 · young · ");
        expectLegend("Heap", "Eden", "Uncommitted", "level: Used");
        assertThat(isShowing("Why it is a fill", JLabel.class)).isFalse();
    }

    @Test
    void aLogIsFollowedOnceItGrowsAndEndsWhenTheUserStops() throws IOException {
        Path log = Files.writeString(folder.resolve("gc.log"), pauses(0, 3) + startOf(3));
        open(log, false);
        expect("Source", "gc.log · file");
        eventually(() -> assertThat(isShowing("Warnings", AbstractButton.class)).isTrue());
        assertThat(isShowing("Stop following", AbstractButton.class)).isFalse();

        Files.writeString(log, pauses(3, 6) + startOf(6), StandardOpenOption.APPEND);
        expect("Source", "gc.log · following");
        expectStatus("Following after GC 5 ");
        assertThat(isShowing("Warnings", AbstractButton.class)).isFalse();

        Files.move(log, folder.resolve("gc.log.0"));
        Files.writeString(log, pauses(6, 9) + startOf(9));
        expectStatus("Following after GC 8 ");

        click("Stop following");
        expect("Source", "gc.log · file");
        expectStatus("Ended after GC 8 ");
        eventually(() -> assertThat(isShowing("Warnings", AbstractButton.class)).isTrue());
    }

    @Test
    void aLogThatGrowsKeepsTheUsersPlace() throws IOException {
        Path log = Files.writeString(folder.resolve("gc.log"), pauses(0, 3));
        open(log, false);
        expectStatus("Paused before GC 0 ");
        press(KeyEvent.VK_RIGHT);
        expectStatus("Paused after GC 0 ");

        Files.writeString(log, pauses(3, 6) + startOf(6), StandardOpenOption.APPEND);
        expect("Source", "gc.log · following");
        expectStatus("Paused after GC 0 ");
        click("Latest safepoint");
        expectStatus("Following after GC 5 ");
    }

    @Test
    void anOverwrittenLogIsShownAnew() throws IOException {
        Path log = Files.writeString(folder.resolve("gc.log"), pauses(0, 6));
        open(log, false);
        expectStatus("Paused before GC 0 ");
        Files.writeString(log, pauses(0, 3).replace("6M", "7M") + startOf(3));
        expect("Source", "gc.log · following");
        expectStatus("Following after GC 2 ");
        Files.writeString(log, pauses(0, 2).replace("6M", "7M") + startOf(2));
        expectStatus("Following after GC 1 ");
    }

    private static String pauses(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> startOf(id) + "[" + (id + 1) + ".002s][info][gc] GC(" + id
                        + ") Pause Young (Normal) (G1 Evacuation Pause) 6M->2M(64M) 1.500ms\n")
                .collect(Collectors.joining());
    }

    private static String startOf(int id) {
        return "[" + (id + 1) + ".000s][info][gc,start] GC(" + id + ") Pause Young (Normal) (G1 Evacuation Pause)\n";
    }

    @Test
    void aFlightRecordingDoesNotPassHumongousRegionsOffAsOld() {
        open(SAMPLES.resolve("hotspot/g1-default-jdk17.jfr.gz"), false);
        expectStatus("Paused before GC");
        click("Latest safepoint");
        expectLegend("the fill", "Old or humongous");
    }

    @Test
    void theArrowsInAnOpenMenuLeaveTheCursorAlone() throws IOException {
        openRecording();
        click("Run");
        eventually(() -> assertThat(onSwing(main.frame()::getFocusOwner)).isInstanceOf(JRootPane.class));
        press(KeyEvent.VK_RIGHT);
        eventually(() -> assertThat(onSwing(find("Help", JMenu.class)::isPopupMenuVisible))
                .isTrue());
        expectStatus("Paused at #0 ");
    }

    @Test
    void aLogOfTotalsSaysSoAndOffersTheFlags() {
        open(SAMPLES.resolve("hotspot/g1-plain-jdk17.log.gz"), false);
        expect("Kind of picture", "Only totals");
        click("Show Tiles");
        expect("Why it is a fill", "only totals");
        click("Copy the flags");
        eventually(() -> assertThat(clipboard()).isEqualTo(Gc.G1.logFlags()));
    }

    @Test
    void theLogIsFilteredAndLinkedBothWaysWithTheCursor() {
        open(SAMPLES.resolve("tuningfork/gencopy-3.1.1.trace.gz"), false);
        expectStatus("Paused ");
        tab("Log");
        expect("Note on the log", "11,883 entries");
        chooseInTab("Type", "GC Stop");
        expect("Note on the log", "24 entries");
        clickRow("log", 1);
        expectStatus("after ");
        click("First safepoint");
        chooseInTab("Type", "All types");
        chooseInTab("Thread", "wörker-二");
        expect("Note on the log", "2,606 entries");
        chooseInTab("Thread", "All threads");
        filter("log", "bytes=5000000001");
        expect("Note on the log", "1 of 11,883 rows");
    }

    @Test
    void inASmallWindowCrowdedSpacesScrollWithLegibleTiles() {
        open(SAMPLES.resolve("tuningfork/gencopy-3.1.1.trace.gz"), false);
        GuiActionRunner.execute(() -> main.frame().setSize(1000, 640));
        expectStatus("Paused ");
        click("Show Tiles");
        TileCanvas nursery = tiles("nursery");
        eventually(() -> assertThat(onSwing(() -> nursery.boundsOf(0).height)).isGreaterThan(5));
        click("Latest safepoint");
        expect("Summary of nursery", "488 of 5,264 pages");
    }

    @Test
    void templatesAreChosenInTheWindow() throws IOException {
        open(Files.copy(SAMPLES.resolve("openj9/gencon.trc.gz"), folder.resolve("gc.trc")), false);
        expectText("Banner", "only ids and hex");
        click("Show Tiles");
        expect("Summary of Nursery", "proportional fill");
        click("Choose the folder…");
        saveAs(SAMPLES.resolve("openj9/templates").toString());
        expect("Source", "gc.trc");
        eventually(() -> assertThat(isShowing("Banner", JTextArea.class)).isFalse());
        tab("Log");
        expectRow("Table of log", "worker-0 0x108700", "Entry", "j9mm.133", ">failure with 46528 free of 4194304");
    }

    @Test
    void twoSnapshotsShowWhatGrew() {
        show(
                OpenRequest.of(
                        new SourceSpec.File(SAMPLES.resolve("netbeans/liveness-stacks-a.nps")),
                        new SourceSpec.File(SAMPLES.resolve("netbeans/liveness-stacks-b.nps"))),
                false);
        expectRow("Table of classes", "shop.Line", "3,000", "70.3 KB", "+1,500", "+35.2 KB");
        choose("Other side");
        expectRow("Table of classes", "shop.Line", "1,500", "35.2 KB");
    }

    @Test
    void aSnapshotsTilesAreLabelledAndSoAreTrackedFigures() {
        open(SAMPLES.resolve("netbeans/liveness-1in10.nps"), false);
        expect("Why it is a fill", "each class gets tiles in proportion to its bytes");
        expectLegend("Heap, by class", "shop.Line", "long[]");
        expect("Run: Objects tracked", "about one in 10");
        expect("Run: Heap limit", "not stored");
    }

    @Test
    void aCpuSnapshotIsItsMethods() {
        open(SAMPLES.resolve("netbeans/cpu-instrumented.nps"), false);
        expectRow("Table of methods", "shop.Main", "price", "(Lshop/Order;)V", "5,000", "35.6 ms");
        assertThat(isShowing("Step", AbstractButton.class)).isFalse();
    }

    @Test
    void anUnexpectedErrorIsOneCalmMessageAndLosesNothing() throws Exception {
        openRecording();
        for (int time = 0; time < 3; time++) {
            EventQueue.invokeLater(() -> {
                throw new IllegalStateException("planted");
            });
        }
        expectText("Banner", "unexpected error");
        click("Copy the details");
        eventually(() -> assertThat(clipboard())
                .containsOnlyOnce("IllegalStateException: planted")
                .contains("FileWindowTest"));
        click("Dismiss");
        eventually(() -> assertThat(isShowing("Banner", JTextArea.class)).isFalse());
        press(KeyEvent.VK_RIGHT);
        expectStatus("Paused at #1 ");
        assertThat(uncaught).hasSize(1);

        EventQueue.invokeLater(() -> {
            throw new OutOfMemoryError();
        });
        expectText("Banner", "out of memory");
        uncaught.clear();
    }
}
