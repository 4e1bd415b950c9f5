package org.heapspy.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.awt.Font;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.chart.Charts;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeAxis;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileValues;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.testing.Heaps;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Run run = Heaps.run(3);

    @Test
    void pastItsBudgetTheOldestFramesGoAndTheRestStayReadable() throws IOException {
        try (Timeline timeline = filled(50_000, 5000)) {
            Span kept = timeline.span();
            assertThat(kept.to()).isEqualTo(5000);
            assertThat(kept.size()).isBetween(300, 1000);
            assertThat(timeline.index().frames().index(kept.from())).isEqualTo(kept.from());
            assertThat(Heaps.text(timeline.reader().read(kept.from()))).isEqualTo(Heaps.text(frame(kept.from())));
            assertThatThrownBy(() -> timeline.reader().read(kept.from() - 1))
                    .isInstanceOf(ClosedChannelException.class);
        }
    }

    @Test
    void aReaderOfOneStreamPassesOverTheOthersWhateverTheirGaps() throws IOException {
        Run wide = run.withSpaces(List.of(Heaps.layout(5000, Heaps.usedStream(1000), Heaps.usedStream(1000))));
        var random = new Random(6);
        int[] skipped = new int[5000];
        int[] wanted = new int[5000];
        try (var timeline = new Timeline(wide, Long.MAX_VALUE)) {
            Timeline.Reader reader = timeline.reader((space, stream) -> stream == 1);
            for (int index = 0; index < 300; index++) {
                Stream.of(skipped, wanted)
                        .forEach(values -> random.ints(random.nextInt(30), 0, 5000)
                                .forEach(tile -> values[tile] = random.nextInt()));
                Frame frame = Heaps.frame(wide, index, skipped.clone());
                timeline.append(new Frame(
                        frame.safepoint(),
                        frame.counts(),
                        List.of(frame.spaces().get(0).withStream(1, new StreamData(wanted.clone(), null)))));
                assertThat(reader.read(index).spaces().get(0).streams())
                        .extracting(StreamData::values)
                        .containsExactly(null, wanted);
            }
        }
    }

    @Test
    void aProportionalFillIsReadBackAsItsTilesWhetherOrNotItHasReachedTheDisk() throws IOException {
        try (var timeline = new Timeline(run, Long.MAX_VALUE)) {
            for (int index = 0; index < 3000; index++) {
                Frame frame = frame(index);
                var runs = TileValues.ofRuns(new int[] {index % 3, 3}, new int[] {index, 7});
                timeline.append(
                        frame.withSpaces(List.of(frame.spaces().get(0).withStream(0, new StreamData(runs, null)))));
            }

            assertThat(Stream.of(2999, 0, 1000)
                            .map(position -> assertDoesNotThrow(() -> timeline.reader()
                                    .read(position)
                                    .spaces()
                                    .get(0)
                                    .streams()
                                    .get(0)
                                    .values())))
                    .containsExactly(new int[] {2999, 2999, 7}, new int[] {7, 7, 7}, new int[] {1000, 7, 7});
        }
    }

    @Test
    void breakpointsAreFoundInBothDirections() throws IOException {
        try (Timeline timeline = filled(Long.MAX_VALUE, 1500)) {
            var change = new Search(
                    timeline,
                    List.of(new Breakpoint(
                            "",
                            Condition.tilesChange(run.spaces().get(0), BitSet.valueOf(new long[] {0b110})),
                            timeline)),
                    Progress.IGNORED);
            assertThat(change.forwards(601).orElseThrow().position()).isEqualTo(1200);
            assertThat(change.backwards(1199).orElseThrow().position()).isEqualTo(600);
            assertThat(change.backwards(599)).isEmpty();
            var crossing = new Search(
                    timeline,
                    List.of(new Breakpoint(
                            "", Condition.summaryCrosses(run.spaces().get(0), 0, 0, 100), timeline)),
                    Progress.IGNORED);
            assertThat(crossing.backwards(1499).orElseThrow().position()).isEqualTo(100);
        }
    }

    @Test
    void aChartOfALongRunKeepsItsOneSpike() throws IOException {
        try (var timeline = new Timeline(run, Long.MAX_VALUE)) {
            for (int index = 0; index < 20_000; index++) {
                timeline.append(Heaps.frame(run, index, index == 12_345 ? 999 : 1, 0, 0));
            }
            XYDataset data = new Charts(timeline)
                    .make(
                            new Plot.HeapUsed(),
                            null,
                            new TimeAxis(timeline.index(), TimeBase.UPTIME),
                            ViewOptions.opening(run, Theme.DARK),
                            new Font(Font.SANS_SERIF, Font.PLAIN, 12))
                    .getXYPlot()
                    .getDataset();
            assertThat(IntStream.range(0, data.getItemCount(0)).mapToObj(item -> data.getYValue(0, item)))
                    .hasSizeLessThanOrEqualTo(2000)
                    .containsOnlyOnce(999.0);
        }
    }

    private Timeline filled(long budget, int frames) throws IOException {
        var timeline = new Timeline(run, budget);
        for (int index = 0; index < frames; index++) {
            timeline.append(frame(index));
        }
        return timeline;
    }

    private Frame frame(int index) {
        return Heaps.frame(run, index, index, index / 600, 0);
    }
}
