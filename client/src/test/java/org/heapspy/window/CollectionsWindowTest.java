package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JMenuItem;
import org.assertj.swing.edt.GuiActionRunner;
import org.heapspy.window.heap.TileCanvas;
import org.heapspy.window.tabs.ChartCanvas;
import org.heapspy.window.tabs.Tabs;
import org.junit.jupiter.api.Test;

class CollectionsWindowTest extends WindowTestBase {
    @Test
    void aLogOfTotalsOpensAsAChartAndABarWithItsCollections() {
        open(SAMPLES.resolve("ailments/crowded-g1-jdk17.log.gz"), false);

        expectStatus("Paused before GC 0 · young · ");
        expectLegend("events", "young GC", "full GC", "failed GC");
        ChartCanvas chart = find("Overview", ChartCanvas.class);
        eventually(() -> assertThat(seriesOf(chart)).contains("Used", "Capacity", "young GC", "full GC", "failed GC"));
        assertThat(onSwing(chart::getHeight)).isGreaterThan(main.frame().getHeight() / 3);
        assertThat(isShowing("Tiles of Heap", TileCanvas.class)).isFalse();
        press(KeyEvent.VK_V);
        expectLegend("Heap", "Eden");
    }

    @Test
    void aRowIsFilteredByItsFiguresAndLeadsToItsMoment() {
        open(SAMPLES.resolve("ailments/crowded-g1-jdk17.log.gz"), false);
        tab("Collections or Safepoints");
        expect("Note on the collections", "206 pauses");

        filter("collections", "full pause > 38ms");
        expect("Note on the collections", "2 of 214 rows shown");
        expectRow("Table of collections", "70", "full", "38.3 ms", "61 MB", "42 MB");
        clickRow("collections", 0);

        expectStatus("Paused after GC 70 · full · 0.477 s");
        expect("Collection: Heap", "61 MB → 42 MB");
        expect("Heap use", "42 MB of 64 MB");
        filter("collections", "no such words");
        expect("Empty table of collections", "Clear it to see 214 rows");
    }

    @Test
    void aCycleOpensIntoItsPauses() {
        open(SAMPLES.resolve("hotspot/g1-plain-jdk17.log.gz"), false);
        tab("Collections or Safepoints");
        awaitWork();
        filter("collections", "Mark Cycle");
        expect("Note on the collections", "rows shown");

        selectRow("collections", "Concurrent Mark Cycle");
        press(KeyEvent.VK_ENTER);

        expectRow("Table of collections", "pause", "Pause Remark");
        expectRow("Table of collections", "pause", "Pause Cleanup");
    }

    @Test
    void aTableKeepsTheFocusWhenAnotherTabAppears() {
        open(SAMPLES.resolve("hotspot/g1-plain-jdk17.log.gz"), false);
        tab("Collections or Safepoints");
        selectRow("collections", "Concurrent Mark Cycle");

        Tabs tabs = find("Tabs", Tabs.class);
        JMenuItem showSafepoints = onSwing(() -> tabs.menuItems().stream()
                .filter(item -> "Show the Safepoints tab too".equals(item.getName()))
                .map(JMenuItem.class::cast)
                .findFirst()
                .orElseThrow());
        GuiActionRunner.execute(() -> showSafepoints.doClick(0));
        eventually(
                () -> assertThat(onSwing(() -> tabs.indexOfTab("Safepoints"))).isNotNegative());
        press(KeyEvent.VK_ENTER);

        expectRow("Table of collections", "pause", "Pause Remark");
    }

    @Test
    void anExportedCycleOpensIntoItsTruePausesAndAnOlderOneKeepsItsSum() throws IOException {
        String lines = """
                {"scope":"major","name":"Cycle","startMs":100,"endMs":900,"eachPause":[\
                {"startMs":100,"durationMs":300,"phase":"Remark"},{"startMs":899,"durationMs":1,"phase":"Cleanup"}]}
                {"scope":"major","name":"Older","startMs":1000,"endMs":1900,"pauses":2,"pauseMs":401}
                """;
        open(Files.writeString(folder.resolve("collections.jsonl"), lines), false);
        tab("Collections or Safepoints");
        expectRow("Table of collections", "major", "Cycle", "301 ms");

        clickRow("collections", 0);
        press(KeyEvent.VK_ENTER);

        expectRow("Table of collections", "0.100 s", "pause", "Remark", "300 ms");
        expectRow("Table of collections", "0.899 s", "pause", "Cleanup", "1.00 ms");
        expectRow("Table of collections", "major", "Older", "401 ms");
        expect("Note on the collections", "2 pauses");
        expect("Collection: Its 2 pauses", "301 ms");
    }

    @Test
    void stallsStandBesidePausesAndHaveTheirOwnTable() {
        open(SAMPLES.resolve("ailments/crowded-zgc-jdk25.log.gz"), false);

        eventually(
                () -> assertThat(seriesOf(find("Overview", ChartCanvas.class))).contains("Allocation stall"));
        tab("Stalls");
        expect("Note on the stalls", "Allocation stall: 32 times");
        expectRow("Table of stalls", "Allocation stall", "main");
    }

    @Test
    void chartsShowMetaspaceUseAfterCollectionsAndTheClock() {
        open(SAMPLES.resolve("ailments/crowded-cms-jdk8.log.gz"), false);
        tab("Charts");
        ChartCanvas chart = find("Chart", ChartCanvas.class);

        pick("Kind of chart", "Metaspace");
        eventually(() -> assertThat(seriesOf(chart)).containsExactly("Metaspace used"));
        pick("Kind of chart", "Used after collections");
        eventually(() -> assertThat(seriesOf(chart)).contains("After young", "After full"));
        chooseInTab("Clock time");
        eventually(() -> assertThat(onSwing(chart::chart)
                        .orElseThrow()
                        .getXYPlot()
                        .getDomainAxis()
                        .getLabel())
                .isEqualTo("Clock time (UTC)"));
    }

    static List<String> seriesOf(ChartCanvas canvas) {
        return onSwing(canvas::chart).stream()
                .map(chart -> chart.getPlot().getLegendItems())
                .flatMap(items -> IntStream.range(0, items.getItemCount())
                        .mapToObj(item -> items.get(item).getLabel()))
                .toList();
    }
}
