package org.heapspy.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JTextField;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.model.Report;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.heapspy.window.tabs.ChartCanvas;
import org.heapspy.window.tabs.TabKind;
import org.junit.jupiter.api.Test;

class FindingsWindowTest extends WindowTestBase {
    private static final Path CROWDED = SAMPLES.resolve("ailments/crowded-g1-jdk17.log.gz");
    private static final Path HEALTHY = SAMPLES.resolve("ailments/healthy-g1-jdk17.log.gz");

    @Test
    void aSickLogOpensAtItsFindingsAndAClickLeadsToThePlace() {
        open(CROWDED, false);

        expectText("Evidence: The heap is too small for what is live", "44 MB of 64 MB");
        expectText("Advice: The heap is too small for what is live", "-Xmx256m");
        expect("Figures: Time paused", "7");
        JComponent strip = find("Timeline", JComponent.class);
        var middle = new Point(strip.getWidth() / 2, 14);
        int unlit = pixel(strip, middle);

        click("There was no room to copy live objects");

        expect("Collection: Failed", "evacuation");
        eventually(() -> assertThat(pixel(strip, middle)).isNotEqualTo(unlit));
    }

    @Test
    void aFindingThatRepeatsStandsOnceAndSelectsItsStretchInEachProcess() {
        open(SAMPLES.resolve("verdicts/restarted"), false);
        expect("Figures: Duration", "2.76 s");
        expectText("Evidence: The JVM ran out of heap, in 2 of 2 processes", "In process 1, from 1.25 s to 1.50 s");

        click("The live set keeps growing: a leak, in 2 of 2 processes");
        expect("Figures heading", "Selected range");
        expect("Collection: Process", "1");
        click("Process 2: The live set keeps growing: a leak");
        expect("Collection: Process", "2");
        expect("Figures: Duration", " ms");
        choose("Save as…");
        Path saved = saveAs("restarted.heapspy");
        expect("Notice", "Saved");
        closeWindow();
        open(saved, false);
        expectText("Evidence: The JVM ran out of heap, in 2 of 2 processes", "In process 1, from 1.25 s to 1.50 s");
    }

    @Test
    void aFindingsLinkStaysWhileItsFiguresChange() throws IOException {
        List<String> lines = IntStream.range(0, 6)
                .mapToObj(id -> "[" + (id + 1) + ".0s][info][gc] GC(" + id
                        + ") Pause Young (Normal) (G1 Evacuation Pause) 30M->9M(64M) 600.000ms")
                .toList();
        Path log = Files.write(folder.resolve("gc.log"), lines.subList(0, 2));
        open(log, false);
        expectText("Evidence: There are long pauses", "2 of 2 pauses");
        Files.write(log, lines.subList(2, 4), StandardOpenOption.APPEND);
        expectText("Evidence: There are long pauses", "4 of 4 pauses");
        AbstractButton link = find("There are long pauses", AbstractButton.class);
        Files.write(log, lines.subList(4, 6), StandardOpenOption.APPEND);
        expectText("Evidence: There are long pauses", "6 of 6 pauses");
        assertThat(find("There are long pauses", AbstractButton.class)).isSameAs(link);
    }

    @Test
    void aHealthyLogSaysSoAndChartsItsRates() {
        open(HEALTHY, false);
        tab("Findings");
        expect("Verdict", "No rule finds anything wrong.");

        tab("Charts");
        pick("Kind of chart", "Allocation and promotion");
        eventually(() -> assertThat(CollectionsWindowTest.seriesOf(find("Chart", ChartCanvas.class)))
                .contains("Allocation"));
        pick("Kind of chart", "Time paused");
        eventually(() -> assertThat(CollectionsWindowTest.seriesOf(find("Chart", ChartCanvas.class)))
                .containsExactly("Time paused"));
    }

    @Test
    void figuresFollowTheSelectedRange() {
        open(SAMPLES.resolve("field/rates.log.gz"), false);
        expect("Figures: Live set", "60 MB");
        expectStatus("Paused before GC 0 ");

        IntStream.range(0, 5).forEach(step -> press(KeyEvent.VK_RIGHT));
        expectStatus("Paused after GC 2 ");
        press(KeyEvent.VK_PERIOD);

        expect("Figures heading", "Selected range");
        expect("Figures: Live set", "40 MB");
    }

    @Test
    void twoRunsAreCompared() {
        show(OpenRequest.of(new SourceSpec.File(CROWDED), new SourceSpec.File(HEALTHY)), false);

        expectRow("Table of comparison", "The heap is too small for what is live", "problem", "gone");
        eventually(() -> assertThat(CollectionsWindowTest.seriesOf(find("Both runs", ChartCanvas.class)))
                .containsExactly("crowded-g1-jdk17.log.gz", "healthy-g1-jdk17.log.gz"));
    }

    @Test
    void aFlightRecordingSaysWhoAllocates() {
        open(SAMPLES.resolve("hotspot/g1-regions-jdk17.jfr.gz"), false);
        tab("Allocation");

        expectRow("Table of allocation", "byte[]", "all, estimate");
    }

    @Test
    void aConditionIsCompletedCheckedAndFound() {
        open(CROWDED, false);
        expectStatus("Paused before GC 0");
        choose("Highlight, break or find by a condition…");

        type("gc.puase > 1");
        expect("Verdict on the condition", "'gc.puase'. The nearest is gc.pause.");
        type("gc.scope = fu");
        expect("Completions", "full");
        type("gc.scope = full and gc.pause > 38ms");
        click("Find later");

        expectStatus("Paused after GC 70 · full");
    }

    @Test
    void aConditionFadesTheTilesThatDoNotMeetIt() throws IOException {
        openRecording();
        press(KeyEvent.VK_END);
        expectTile("Heap", 20, full(Theme.DARK));
        choose("Highlight, break or find by a condition…");

        type("Used > 0 and tile < 10");
        click("Highlight");

        expectTile("Heap", 20, Rgb.blend(Theme.DARK.canvas, full(Theme.DARK), 0.15));
        expectTile("Heap", 5, full(Theme.DARK));
        press(KeyEvent.VK_ESCAPE);
        expectTile("Heap", 20, full(Theme.DARK));
    }

    @Test
    void aConditionOnACollectionStopsALiveRunAtItsEnd() {
        open("sim:mark-sweep,heap=64k,step=collection", true);
        expectStatus("Paused");
        choose("Highlight, break or find by a condition…");
        type("gc.id = 2 and gc.usedAfter > 0");
        click("Break");

        press(KeyEvent.VK_SPACE);

        expectStatus("Paused after GC 2");
    }

    @Test
    void aBookmarkTravelsInARecording() {
        open(HEALTHY, false);
        expect("Timeline caption", "106 safepoints");
        expectStatus("Paused before GC 0 ");
        IntStream.range(0, 5).forEach(step -> press(KeyEvent.VK_RIGHT));
        expectStatus("Paused after GC 2 ");
        choose("Bookmark this safepoint…");
        answer("<html>before the deploy");
        tab("Findings");
        find("#5 <html>before the deploy", AbstractButton.class);
        choose("Save as…");
        Path saved = saveAs("marked.heapspy");
        expect("Notice", "Saved 106 safepoints");
        closeWindow();

        open(saved, false);
        tab("Findings");
        click("#5 <html>before the deploy");

        expectStatus("Paused after GC 2 ");
    }

    private void type(String condition) {
        JTextField field = find("Condition", JTextField.class);
        GuiActionRunner.execute(() -> field.setText(condition));
    }

    @Test
    void theReportIsSavedFromTheMenu() throws IOException {
        open(SAMPLES.resolve("ailments/leak-g1-jdk17.log.gz"), false);
        find("The live set keeps growing: a leak, unless it is a cache", AbstractButton.class);
        choose("Save a report as HTML…");
        Path report = saveAs("leak.html");
        expect("Notice", "Saved");
        assertThat(report).content(UTF_8).contains("The live set keeps growing: a leak", "leak-g1-jdk17.log.gz");
    }

    @Test
    void findingsComeBeforeTheUsualTabButNotBeforeOneThatIsPickedForThisSource() {
        settings.setNumber("tab", TabKind.COLLECTIONS.number());
        open(SAMPLES.resolve("ailments/leak-g1-jdk17.log.gz"), false);
        find("The live set keeps growing: a leak, unless it is a cache", AbstractButton.class);

        tab("Collections or Safepoints");
        choose("Light or dark theme");
        filter("collections", "scope = young and pause > 0ms");

        expect("Note on the collections", " shown. ");
        expectRow("Table of collections", "young");
    }

    @Test
    void aFlightRecordingOfALeakShowsItsLineAndField() {
        open(Path.of("../sources/src/test/resources/field/old-objects-jdk17.jfr.gz"), false);

        tab("Findings");
        expectText("Evidence: The live set keeps growing: a leak, unless it is a cache", "held by Shop.SESSIONS");
        tab("Leak Suspects");

        expectRow("Table of leak suspects", "keeps growing", "Shop.SESSIONS", "Shop.main:14", "byte[]", "119");
        expectRow("Table of leak suspects", "Shop.orders", "Shop.main:15", "Shop.SHOP › Shop.orders");
        expect("Note on the leak suspects", "estimate");
    }

    @Test
    void stacksPastTheLimitsHaveOneRowAndANote() throws IOException {
        Path file = folder.resolve("run.heapspy");
        try (var writer = RecordingWriter.create(file, false, Heaps.run(1))) {
            writer.report(new Report.Allocations(List.of(
                    new Report.AllocationSite("Order", List.of("Shop.main:1"), 2048, false),
                    new Report.AllocationSite("", List.of(), 4096, false))));
        }
        open(file, false);

        tab("Allocation");

        expectRow("Table of allocation", "all other stacks", "4 KB");
        openRow("allocation", "Shop.main");
        click("Show Allocation");
        eventually(() -> assertThat(blocks()).containsExactlyInAnyOrder("all other stacks", "Shop.main", "Order"));
        expect("Note on the allocation", "added up in one row");
    }

    @Test
    void aProfilersSnapshotHasItsStacks() {
        open(SAMPLES.resolve("netbeans/alloc-stacks.nps"), false);

        tab("Allocation");

        expectRow("Table of allocation", "shop.Customer", "7.81 KB", "tracked");
        expect("Note on the allocation", "Every object was tracked");
    }
}
