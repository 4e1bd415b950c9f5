package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.swing.JComponent;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.window.tabs.ChartCanvas;
import org.heapspy.window.tabs.HistoryCanvas;
import org.heapspy.window.time.TimelineStrip;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimeWindowTest extends WindowTestBase {
    @BeforeEach
    void openIt() throws IOException {
        openRecording();
    }

    @Test
    void theCursorStepsJumpsDragsAndPlays() {
        press(KeyEvent.VK_END);
        expectStatus("Ended at #39 ");
        expectTile("Heap", 194, full(Theme.DARK));
        press(KeyEvent.VK_LEFT);
        expectTile("Heap", 194, Theme.DARK.canvas);
        press(KeyEvent.VK_LEFT, InputEvent.CTRL_DOWN_MASK);
        expectStatus("#36 · GC start");
        TimelineStrip strip = find("Timeline", TimelineStrip.class);
        drag(strip, new Point(5, 10), along(strip, 30));
        expectStatus("#30 ");
        press(KeyEvent.VK_SPACE);
        expectStatus("Ended at #39 ");
    }

    @Test
    void changesShowWhatGrewAndShrankSinceThePreviousOrAPinnedSafepoint() {
        press(KeyEvent.VK_RIGHT);
        click("Show changes");
        expectLegend("Heap", "grew (6)");
        press(KeyEvent.VK_END);
        expectStatus("#39 ");
        click("Compare with this safepoint");
        press(KeyEvent.VK_HOME);
        expectLegend("Heap", "shrank (196)");
        Point underTheMinus = centreOf("Heap", 101);
        underTheMinus.translate(0, 5);
        eventually(() -> assertThat(pixel(tiles("Heap"), underTheMinus)).isEqualTo(Theme.DARK.of(Meaning.SHRANK)));
    }

    @Test
    void breakpointsSearchThePastAndStopPlayback() {
        press(KeyEvent.VK_END);
        clickTile("Heap", 52);
        choose("When did the tile last change?");
        expectStatus("#11 ");
        chooseIn("Options of Heap", "Break on the summary…");
        answer("80,000");
        choose("Next breakpoint hit");
        expectStatus("#16 ");
        choose("First safepoint");
        choose("Break when the tiles change");
        choose("Pause or play");
        expect("Notice", "Stopped at #11: Heap: Block 52 changes");
    }

    @Test
    void theHistoryShowsTheRunZoomsAndMovesTheCursor() throws IOException {
        HistoryCanvas history = find("History", HistoryCanvas.class);
        Rectangle area = onSwing(history::area);
        var spot =
                new Point(area.x + (int) (area.width * 60.5 / TILES), area.y + (int) (area.height * 20.2 / FRAMES) + 1);
        eventually(() -> assertThat(pixel(history, spot)).isEqualTo(full(Theme.DARK)));
        assertThat(pixel(history, new Point(spot.x, area.y + area.height / 8))).isNotEqualTo(full(Theme.DARK));
        robot.click(history, spot);
        expectStatus("#20 ");
        expect("Tile heading", "Block 60");
        JComponent trail = find("History of value 0", JComponent.class);
        eventually(() ->
                assertThat(pixel(trail, new Point(trail.getWidth() - 2, 3))).isEqualTo(full(Theme.DARK)));
        assertThat(pixel(trail, new Point(trail.getWidth() * 3 / 4, 3))).isNotEqualTo(full(Theme.DARK));
        click("Zoom the history in");
        eventually(() -> {
            robot.click(history, new Point(spot.x, area.y + 1));
            assertThat(text("Status")).contains("#10 ");
        });
        chooseInTab("Save as PNG…");
        assertThat(savedPicture("history.png").getWidth()).isEqualTo(2560);
    }

    @Test
    void chartsAndStatisticsFollowTheTimeRangeAndAClickMovesTheCursor() throws IOException {
        tab("Charts");
        ChartCanvas chart = find("Chart", ChartCanvas.class);
        expectSeries(chart, "Used", FRAMES);
        expect("Pause statistics", "20 pauses · median 10 ms");
        TimelineStrip strip = find("Timeline", TimelineStrip.class);
        drag(strip, along(strip, 10), along(strip, 19), InputEvent.SHIFT_DOWN_MASK);
        expect("Pause statistics", "Selected range (Esc clears it): 5 pauses");
        expectSeries(chart, "Used", 10);
        robot.click(chart, new Point(chart.getWidth() - 5, 20));
        expectStatus("#19 ");
        Map.of("Pauses and stalls", 5, "Summaries", 10, "Distribution of values", 39, "Values along the space", TILES)
                .forEach((kind, points) -> {
                    pick("Kind of chart", kind);
                    expectSeries(chart, kind.startsWith("Pause") ? "full GC" : "Heap: Used", points);
                });
        chooseInTab("Save as PNG…");
        assertThat(savedPicture("chart.png").getHeight()).isEqualTo(1440);
        choose("Save the time range as GIF…");
        assertThat(savedPicture("range.gif").getWidth()).isEqualTo(960);
    }

    @Test
    void theListOfSafepointsFiltersMovesTheCursorAndIsSavedAndCopied() throws Exception {
        tab("Collections or Safepoints");
        chooseInTab("Show the Safepoints tab too");
        window.tabbedPane("Tabs").selectTab("Safepoints");
        filter("safepoints", "end");
        eventually(() -> table("safepoints").requireRowCount(20));
        expectRow("Table of safepoints", "3", "0.040 s", "GC end", "15.1 KB");
        clickRow("safepoints", 1);
        expectStatus("#3 ");
        chooseInTab("Save as CSV…");
        Path csv = saveAs("list.csv");
        expect("Notice", "Saved");
        assertThat(Files.readAllLines(csv))
                .hasSize(21)
                .anyMatch(line -> line.startsWith("3,40,") && line.endsWith(",15500"));
        chooseInTab("Copy table");
        expect("Notice", "Copied 20 rows");
        assertThat(clipboard()).isEqualTo(Files.readString(csv));
    }

    @Test
    void theEventsTabCountsAndTimes() {
        press(KeyEvent.VK_END);
        tab("Events");
        expect("Count of GC end", "20");
        expect("Application", "10 ms");
    }

    @Test
    void aDamagedSafepointIsReportedAndNotShown() throws IOException {
        Path file = folder.resolve("steps.heapspy");
        byte[] bytes = Files.readAllBytes(file);
        bytes[(int) ByteBuffer.wrap(bytes).getLong(bytes.length - Long.BYTES) - 1] ^= 1;
        Files.write(file, bytes);
        press(KeyEvent.VK_END);
        expect("Heap note", "damaged");
        press(KeyEvent.VK_LEFT);
        expectStatus("#38 ");
    }

    private BufferedImage savedPicture(String name) throws IOException {
        Path file = saveAs(name);
        expect("Notice", "Saved " + file);
        return ImageIO.read(file.toFile());
    }

    private static void expectSeries(ChartCanvas canvas, String name, int points) {
        eventually(() -> assertThat(onSwing(() -> canvas.chart()
                        .map(chart -> chart.getXYPlot().getDataset())
                        .map(data -> data.getSeriesKey(0) + " " + data.getItemCount(0))))
                .hasValue(name + " " + points));
    }

    private static Point along(Component strip, int position) {
        return new Point((int) (strip.getWidth() * (position + 0.5) / FRAMES), 10);
    }
}
