package org.heapspy.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.analysis.RunTotals;
import org.heapspy.derive.CollectionDeriver;
import org.heapspy.file.FileSource;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.text.WarningText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunIndexTest {
    private static final Path SAMPLES = Path.of("../sources/src/test/resources");
    private static final Run RUN = Heaps.run(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hotspot/g1-regions-jdk17.log.gz",
                "hotspot/zgc-jdk25.jfr.gz",
                "ailments/crowded-shenandoah-jdk17.log.gz",
                "ailments/promotion-serial-jdk11.log.gz",
                "ailments/crowded-g1-jdk17.log.gz",
                "field/zgc-plain.log.gz",
                "version-1.heapspy"
            })
    void itGivesBackWhatTheSourceReportedAndTheFiguresOfInfo(String sample) throws Exception {
        Collected source = Collected.from(new FileSource(SAMPLES.resolve(sample)));
        var totals = new RunTotals();
        new FileSource(SAMPLES.resolve(sample)).run(totals);
        try (var timeline = new Timeline(source.run, Long.MAX_VALUE)) {
            for (Frame frame : source.frames) {
                timeline.append(frame);
            }
            source.reports.forEach(timeline::add);
            assertThat(timeline.index().collections()).isNotEmpty().isEqualTo(source.reports(GcCollection.class));
            assertThat(timeline.index().stalls()).isEqualTo(source.reports(Stall.class));
            assertThat(timeline.index().pauses()).isEqualTo(totals.pauses());
        }
    }

    @Test
    void aRangeHasTheCollectionsThatItTouchesAndThePausesThatEndInIt() throws IOException {
        try (Timeline timeline = filled(Long.MAX_VALUE, 20)) {
            RunIndex range = timeline.index().limitedTo(new Span(5, 9));
            assertThat(range.collections())
                    .extracting(GcCollection::lastSafepoint)
                    .containsExactly(5L, 7L, 9L);
            assertThat(range.stalls()).extracting(Stall::thread).containsExactly("5", "6", "7", "8");
            assertThat(range.pauses()).isEqualTo(new PauseStatistics(2, 20_000, 10_000, 10_000, 10_000, 10_000, true));
            assertThat(timeline.index().limitedTo(new Span(4, 5)).pauses())
                    .isEqualTo(new PauseStatistics(0, 0, 0, 0, 0, 0, true));
            assertThat(timeline.index().limitedTo(new Span(30, 40)).collections())
                    .isEmpty();
        }
    }

    @Test
    void collectionsAndStallsAreDroppedWithTheirFrames() throws IOException {
        try (Timeline timeline = filled(50_000, 5000)) {
            RunIndex index = timeline.index();
            int first = timeline.span().from();
            assertThat(first).isGreaterThan(4000);
            assertThat(index.collections().get(0).lastSafepoint()).isEqualTo(first | 1);
            assertThat(index.stalls().get(0).thread()).isEqualTo(String.valueOf(first - 1));
            assertThat(index.pauses().count()).isEqualTo(index.collections().size());
        }
    }

    @Test
    void stallsWithoutFramesAreBoundedAndTheLossIsTold() {
        try (var timeline = new Timeline(RUN, new Timeline.Budget(Long.MAX_VALUE, 10), position -> null)) {
            IntStream.range(0, 100).forEach(at -> timeline.add(Stall.ofVmSafepoint(1000L * at, 1, 2)));
            assertThat(timeline.index().stallTable().span()).isEqualTo(new Span(60, 100));
            assertThat(WarningText.of(timeline.dropped().orElseThrow())).contains("exceeded 40 stalls");
            assertThat(timeline.index().pauses().known()).isFalse();
        }
    }

    @Test
    void anotherThreadReadsWholeCollectionsWhileMoreArriveAndOldOnesGo() throws Exception {
        try (var timeline = new Timeline(RUN, 50_000)) {
            var filling = new FutureTask<>(() -> fill(timeline, 10_000));
            Threads.start("filling", filling);
            boolean last;
            do {
                last = filling.isDone();
                assertThat(timeline.index().collections())
                        .allMatch(each -> each.pauses().get(0).safepoint() == each.lastSafepoint()
                                && each.heap().after() == each.lastSafepoint());
            } while (!last);
            assertThat(filling.get().index().collectionTable().span().to()).isEqualTo(5000);
        }
    }

    @Test
    void theClockFollowsTheCollectionsStampsOverASleep() {
        try (var timeline = new Timeline(RUN, Long.MAX_VALUE)) {
            assertThat(new ClockTime(timeline.index()).isKnown()).isFalse();
            for (long[] stamps : new long[][] {{1_000_000, 501_000}, {2_000_000, 502_001}, {3_000_000, 903_000}}) {
                var collection = new CollectionBuilder(0, GcCollection.Scope.YOUNG, "");
                collection.addTime(stamps[0]);
                collection.endEpochMillis = stamps[1];
                timeline.add(collection.build());
            }
            var clock = new ClockTime(timeline.index());
            assertThat(LongStream.of(0, 2_000_000, 3_000_000, 4_000_000).mapToDouble(clock::epochMillis))
                    .containsExactly(500_000.0, 502_000.0, 903_000.0, 904_000.0);
        }
    }

    private static Timeline filled(long budget, int frames) throws IOException {
        return fill(new Timeline(RUN, budget), frames);
    }

    /** A collection ends at each odd safepoint, and a stall at each. */
    private static Timeline fill(Timeline timeline, int frames) throws IOException {
        var deriver = new CollectionDeriver(RUN, timeline::add);
        for (int index = 0; index < frames; index++) {
            Frame frame = Heaps.frame(RUN, index, index);
            timeline.append(frame);
            deriver.add(frame);
            timeline.add(
                    Stall.endingAt(Stall.Kind.ALLOCATION, frame.safepoint().timeMicros(), 10, String.valueOf(index)));
        }
        return timeline;
    }
}
