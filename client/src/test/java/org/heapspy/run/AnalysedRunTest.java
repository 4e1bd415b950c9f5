package org.heapspy.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.file.FileSource;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.run.AnalysedRun.Part;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.timeline.Timeline;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AnalysedRunTest {
    private static final Path SAMPLES = Path.of("../sources/src/test/resources");
    private static final Timeline.Budget UNLIMITED = Timeline.Budget.ofBytes(Long.MAX_VALUE);

    @TempDir
    static Path folder;

    private static Path dump;

    @BeforeAll
    static void dump() throws IOException {
        dump = LibraryJvm.dump(folder, 20_000);
    }

    @Test
    void holdersWaitUntilTheyAreNeededAndAreThenShared() throws SourceException {
        AnalysedRun run = read(dump, AnalysedRun.streamed(Part.TOTALS, Part.FINDINGS));
        Frame frame = run.lastFrame().orElseThrow();
        HeapAnalysis heap = run.snapshotOf(frame).orElseThrow();
        assertThat(heap.knownPart(Holders.class)).isEmpty();

        run.diagnosis();
        assertThat(heap.knownPart(Holders.class)).isPresent();
        assertThat(heap.knownDominators()).isEmpty();
        assertThat(run.snapshotOf(run.withDerivedStreams(frame))).containsSame(heap);
    }

    @Test
    void theNextSinkGetsDerivedStreamsOnlyIfTheyAreAskedFor() throws SourceException {
        var plain = new Collected();
        var derived = new Collected();

        AnalysedRun run = read(dump, AnalysedRun.streamed(plain));
        read(dump, AnalysedRun.streamed(derived, Part.DERIVED_STREAMS));

        assertThat(plain.last().layouts().get(0).streams()).hasSize(2);
        assertThat(derived.last().layouts().get(0).streams())
                .hasSize(5)
                .isEqualTo(run.runAtLastFrame().spaces().get(0).streams());
    }

    @Test
    void theTimelineGivesTheDerivedStreamsOnceTheyAreKnown() throws SourceException, IOException {
        try (AnalysedRun run = read(dump, AnalysedRun.kept(UNLIMITED))) {
            Frame stored = run.timeline().reader().read(0);

            Frame derived = run.withDerivedStreams(stored);

            assertThat(run.timeline().reader().read(0)).isSameAs(derived).isNotSameAs(stored);
            assertThat(run.withDerivedStreams(stored)).isSameAs(derived);
        }
    }

    @Test
    void aSnapshotIsJudgedAtItsOwnSafepointAndGivesNoStreamsToAnother() throws SourceException, IOException {
        Collected source = Collected.from(new FileSource(dump));
        Frame later = new Frame(
                Heaps.frame(Heaps.run(1), 2, 0).safepoint(),
                source.last().counts(),
                source.last().spaces());
        try (AnalysedRun run = AnalysedRun.kept(UNLIMITED)) {
            run.begin(source.run);
            run.frame(source.last());
            run.frame(later);

            assertThat(run.diagnosis().findings())
                    .filteredOn(finding -> !finding.holders().isEmpty())
                    .singleElement()
                    .matches(finding -> finding.safepoint() == 0);
            assertThat(run.withDerivedStreams(later)).isSameAs(later);
        }
    }

    static List<Path> samples() throws IOException {
        List<Path> samples = new ArrayList<>();
        for (String name : List.of("ailments", "field", "hotspot")) {
            try (Stream<Path> files = Files.list(SAMPLES.resolve(name))) {
                files.filter(file -> file.toString().endsWith(".gz")).sorted().forEach(samples::add);
            }
        }
        return samples;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aStreamedRunAndAKeptOneAgree(Path sample) throws SourceException {
        AnalysedRun streamed = read(sample, AnalysedRun.streamed(Part.FINDINGS));
        try (AnalysedRun kept = read(sample, AnalysedRun.kept(UNLIMITED))) {
            assertThat(kept.diagnosis().figures())
                    .isEqualTo(streamed.diagnosis().figures());
            assertThat(kept.diagnosis().findings())
                    .isEqualTo(streamed.diagnosis().findings());
        }
    }

    @Test
    void aStreamedRunKeepsNothingThatGrowsWithIt() {
        AnalysedRun run = AnalysedRun.streamed(Part.TOTALS);
        run.begin(Heaps.run(1));

        IntStream.range(0, 2000).forEach(each -> {
            run.report(new Report.Entry(each, "", each, "main", "", "id", "type", "", 0, "text"));
            run.report(new Report.Fact("Count", String.valueOf(each)));
            run.warning(Warning.of(Warning.Kind.LOG_TAB_FULL).counting(each));
        });
        run.report(new Report.Classes("sample", "", false, List.of()));

        assertThat(run.totals().logEntries()).isEqualTo(2000);
        assertThat(run.reports().log().size()).isZero();
        assertThat(run.reports().tables()).containsExactly(new Report.Fact("Count", "1999"));
        assertThat(run.warnings()).hasSize(1000);
    }

    @Test
    void aLossGetsPastTheLimitOnWarnings() {
        AnalysedRun run = AnalysedRun.streamed();
        IntStream.range(0, 2000)
                .forEach(each -> run.warning(Warning.of(Warning.Kind.FILES_BESIDE_LOG, String.valueOf(each))));
        assertThat(run.hasLostData()).isFalse();

        run.warning(Warning.of(Warning.Kind.SOURCE_FAILED, "It broke."));

        assertThat(run.hasLostData()).isTrue();
    }

    private static AnalysedRun read(Path file, AnalysedRun run) throws SourceException {
        new FileSource(file).run(run);
        return run;
    }
}
