package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Font;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.heapspy.chart.Charts;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeAxis;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.DataType;
import org.heapspy.model.Frame;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.heapspy.timeline.Timeline;
import org.heapspy.window.time.TimelineStrip;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.Test;

class UnknownValuesWindowTest extends WindowTestBase {
    private static final StreamData FULL = values(1000, 1000, 1000, 1000);
    private static final SpaceLayout HEAP =
            Heaps.layout(4, Heaps.usedStream(1000), share(1, "Live", 2), share(2, "Size", 0));
    private static final Run RUN = new Run("test", "Test VM", "", List.of("Sample"), List.of(HEAP), Map.of());

    @Test
    void useThatWasNotSentIsUnknownInTheCaptionTheTooltipAndTheTable() throws IOException {
        openWith(heap(StreamData.ABSENT), heap(FULL));
        expect("Timeline caption", "Heap use unknown");
        TimelineStrip strip = find("Timeline", TimelineStrip.class);
        assertThat(onSwing(() ->
                        strip.getToolTipText(new MouseEvent(strip, MouseEvent.MOUSE_MOVED, 0, 0, 1, 1, 0, false))))
                .contains("use unknown");
        tab("Collections or Safepoints");
        expectRow("Table of safepoints", "1", "Sample", "3.91 KB");
        expectRow("Table of safepoints", "0", "Sample", "");
    }

    @Test
    void theStripDrawsNoLineWhereUseIsUnknown() throws IOException {
        openWith(heap(StreamData.ABSENT), heap(FULL));
        TimelineStrip strip = find("Timeline", TimelineStrip.class);
        eventually(() -> assertThat(column(strip, 0.8)).contains(Theme.DARK.of(Meaning.USED)));
        assertThat(column(strip, 0.1)).containsOnly(Theme.DARK.canvas);
    }

    @Test
    void theUsedChartLeavesUnknownUseOut() throws IOException {
        try (var timeline = new Timeline(RUN, Long.MAX_VALUE)) {
            timeline.append(frame(0, heap(StreamData.ABSENT)));
            timeline.append(frame(1, heap(FULL)));
            XYDataset lines = new Charts(timeline)
                    .make(
                            new Plot.HeapUsed(),
                            null,
                            new TimeAxis(timeline.index(), TimeBase.UPTIME),
                            ViewOptions.opening(RUN, Theme.DARK),
                            new Font(Font.DIALOG, Font.PLAIN, 12))
                    .getXYPlot()
                    .getDataset();
            assertThat(IntStream.range(0, lines.getItemCount(0)).mapToObj(item -> lines.getYValue(0, item)))
                    .containsExactly(4000.0);
        }
    }

    @Test
    void aSumOverMarkedTilesSaysWhatItLacks() throws IOException {
        openWith(heap(values(7, 8)));
        drag(tiles("Heap"), centreOf("Heap", 0), centreOf("Heap", 3));
        expect("Markers: Used", "15 bytes (no data for 2 tiles)");
        eventually(() -> assertThat(text("Markers: Live")).isEqualTo("no data"));
    }

    @Test
    void aTileThatTheFillStreamLacksIsNotEmpty() throws IOException {
        openWith(openingWith(RUN, "Size", "Used"), heap(values(0, 500)).withStream(2, FULL));
        expectLegend("Heap", "free (1)", "no data (2)");
    }

    @Test
    void aShareOfAnAbsentTotalIsNotOverTheMaximum() throws IOException {
        openWith(heap(FULL).withStream(1, values(5, 5, 5, 5)).withStream(2, values(10)));
        pick("Stream of Heap", "Live");
        expectLegend("Heap", "100% (1)", "no data (3)");
    }

    @Test
    void aValueThatArrivesOrIsMissingHasNeitherGrownNorShrunk() throws IOException {
        openWith(heap(values(1)), heap(FULL), heap(values(1000, 1)));
        press(KeyEvent.VK_C);
        press(KeyEvent.VK_RIGHT);
        expectLegend("Heap", "grew (1)", "no data (3)");
        press(KeyEvent.VK_RIGHT);
        expectLegend("Heap", "shrank (1)", "same (1)", "no data (2)");
    }

    @Test
    void anAbsentSummaryCrossesNothing() throws IOException {
        Space absent = heap(StreamData.ABSENT);
        openWith(absent, summarised(900), absent, summarised(900), absent, summarised(100));
        chooseIn("Options of Heap", "Break on the summary…");
        answer("500");
        choose("Next breakpoint hit");
        expect("Notice", "Stopped at #5");
        choose("First safepoint");
        expectStatus("#0 ");
        choose("Previous breakpoint hit");
        expect("Notice", "No hit");
        choose("Pause or play");
        expect("Notice", "Stopped at #5");
    }

    /** Above the band of events. */
    private List<Integer> column(TimelineStrip strip, double share) {
        return IntStream.range(0, strip.getHeight() - 7)
                .mapToObj(y -> pixel(strip, new Point((int) (strip.getWidth() * share), y)))
                .toList();
    }

    private void openWith(Space... heaps) throws IOException {
        openWith(RUN, heaps);
    }

    private void openWith(Run run, Space... heaps) throws IOException {
        Path file = folder.resolve("gaps.heapspy");
        try (var writer = RecordingWriter.create(file, false, run)) {
            for (int index = 0; index < heaps.length; index++) {
                writer.frame(frame(index, heaps[index]));
            }
        }
        open(file, false);
        expectStatus(" at #0 ");
    }

    private static Frame frame(int index, Space heap) {
        return new Frame(new Safepoint(index, 0, 1000L * index, 1000, 0), new long[] {index + 1}, List.of(heap));
    }

    private static Space heap(StreamData used) {
        return Space.blank(HEAP).withStream(0, used);
    }

    private static Space summarised(long used) {
        return heap(new StreamData(FULL.tiles(), new long[] {used, 4000}));
    }

    private static StreamData values(int... values) {
        return new StreamData(values, null);
    }

    private static StreamLayout share(int id, String name, int totalId) {
        Presentation presentation = totalId == 0 ? Presentation.PLAIN : Presentation.PERCENT_VAR;
        return new StreamLayout(
                id,
                DataType.INT,
                name,
                0,
                1000,
                0,
                0,
                "",
                " bytes",
                presentation,
                PaintStyle.ZERO,
                totalId,
                0x30c060,
                List.of());
    }
}
