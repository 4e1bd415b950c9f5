package org.heapspy.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.heapspy.file.FileSource;
import org.heapspy.file.Fixtures;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Corruption;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.StreamData;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordingTest {
    @Test
    void aRecordingWithProcessesOpensWhole() throws Exception {
        Collected run = Fixtures.read(Fixtures.own("version-2-processes.heapspy"));
        assertThat(run.reports(VmProcess.class))
                .extracting(VmProcess::firstSafepoint)
                .containsExactly(0L, 8L);
        assertThat(run.reports(GcCollection.class))
                .filteredOn(GcCollection::lastResort)
                .extracting(GcCollection::process)
                .containsExactly(1);
        assertThat(run.reports(AllocationFailure.class))
                .extracting(AllocationFailure::kind)
                .containsExactly(AllocationFailure.Kind.METASPACE);
    }

    @Test
    void aRecordingOfASimulationWithBarrierOnOpensWhole() throws Exception {
        Collected run = Fixtures.read(Fixtures.own("version-2-barrier-on.heapspy"));

        assertThat(run.frames).hasSize(3);
        assertThat(run.warnings).isEmpty();
        assertThat(run.run.facts()).containsEntry("Barrier", "on").containsEntry("Kind of barrier", "yuasa");
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("org.heapspy.testing.Samples#captures")
    void aRecordingHoldsAllThatItsSourceYielded(String name) throws Exception {
        Collected source = Samples.decoded(name);
        source.warning(
                Warning.of(Warning.Kind.FILES_BESIDE_LOG, "a.log", "b.jfr").counting(1, 1, 1));
        Collected back = read(record(source));
        assertThat(back.texts()).isEqualTo(source.texts());
        assertThat(back.warnings).isEqualTo(source.warnings);
        assertThat(back.run)
                .usingRecursiveComparison()
                .ignoringFields("format", "facts")
                .isEqualTo(source.run);
    }

    @Test
    void anyFrameCanBeReadInAnyOrderAndStaysAsItWas() throws Exception {
        Collected source = drifting(2000, 600);
        record(source);
        Recording recording = Recording.open(folder.resolve("run.heapspy")).orElseThrow();
        try (FrameFile file = recording.frames()) {
            var seeker = new FrameSeeker(recording.run(), (space, stream) -> true, true);
            int[] positions = new Random(4).ints(300, 0, 600).toArray();
            List<Frame> frames = new ArrayList<>();
            for (int position : positions) {
                frames.add(seeker.read(file, position));
            }
            assertThat(frames.stream().map(Heaps::text).toList())
                    .isEqualTo(Arrays.stream(positions)
                            .mapToObj(source.frames::get)
                            .map(Heaps::text)
                            .toList());
        }
    }

    @Test
    void aCutAnywhereKeepsEveryCompleteFrameAndWarns() throws Exception {
        Collected source = drifting(20, 12);
        byte[] whole = record(source);
        Recording recording = Recording.open(folder.resolve("run.heapspy")).orElseThrow();
        try (FrameFile file = recording.frames()) {
            for (int length = (int) file.offset(0), complete = 0; length < whole.length; length++) {
                if (complete < 12
                        && length
                                == file.offset(complete)
                                        + file.header(file.offset(complete)).length()) {
                    complete++;
                }
                Collected back = read(Arrays.copyOf(whole, length));
                assertThat(back.texts()).isEqualTo(source.texts().subList(0, complete));
                assertThat(back.warnings)
                        .singleElement()
                        .matches(warning -> warning.kind() == Warning.Kind.FILE_CUT_SHORT);
            }
        }
    }

    @Test
    void aFlippedByteAnywhereIsReportedAndNeverShown() throws Exception {
        Collected source = drifting(20, 12);
        byte[] whole = record(source);
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 0x10;
            try {
                Collected back = read(flipped);
                assertThat(back.warnings)
                        .as("byte %d", at)
                        .anyMatch(warning -> warning.kind() == Warning.Kind.RECORDING_RECORD_DAMAGED
                                || warning.kind() == Warning.Kind.FILE_DAMAGED);
                assertThat(back.texts()).isSubsetOf(source.texts());
            } catch (SourceException refused) {
                assertThat(at).as("only the description is vital").isLessThan(200);
            }
        }
    }

    @Test
    void readingGoesOnAfterDamage() throws Exception {
        byte[] bytes = record(drifting(200, 600));
        bytes[bytes.length / 3] ^= 1;
        assertThat(read(bytes).last().safepoint().index()).isEqualTo(599);
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> read(FileHeader.of(3)))
                .hasMessageContaining("format version 3")
                .hasMessageContaining("newer heapspy");
    }

    @Test
    void anExistingFileIsKept() throws Exception {
        Path existing = Files.writeString(folder.resolve("precious"), "mine");
        assertThatThrownBy(() -> RecordingWriter.create(existing, false, Heaps.run(1)))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(existing).hasContent("mine");
    }

    @Test
    void aRecordingOfVersion1StillOpensWhole() throws Exception {
        Path fixture =
                Path.of(RecordingTest.class.getResource("/version-1.heapspy").toURI());
        Collected back = Collected.from(new FileSource(fixture));
        assertThat(back.texts()).isEqualTo(Samples.decoded("quirks").texts());
        assertThat(back.warnings).isEmpty();
        try (FrameFile indexed = Recording.open(fixture).orElseThrow().frames()) {
            assertThat(indexed.frames()).isEqualTo(12);
        }
    }

    @Test
    void theReportsOfVersion1StillOpenWhole() throws Exception {
        Collected back = Fixtures.read(Fixtures.own("version-1-reports.heapspy"));
        assertThat(back.reports(GcCollection.class))
                .extracting(GcCollection::gcId, GcCollection::scope, GcCollection::cause, GcCollection::pauseMicros)
                .containsExactly(tuple(1L, GcCollection.Scope.FULL, GcCollection.Cause.EXPLICIT, 2L));
        assertThat(back.reports)
                .filteredOn(report -> !(report instanceof GcCollection))
                .containsExactly(
                        new Report.Fact("Status", "ended"),
                        new Report.Entry(5, "00:00:01", 7, "0x1", "main", "mt.3", "2", "Entry", 1, " >é"),
                        new Report.Classes("First", "Exact", true, List.of(new Report.ClassRow("int[]", 2, 48, -1))),
                        new Report.Methods("Wall", List.of(new Report.MethodRow("a.B", "c", "()V", 3, 4, 5))));
        assertThat(back.last().readings())
                .isEqualTo(new Readings(
                        1, Readings.Phase.AFTER, "Pause Full", "System.gc()", 2, 3, 4, 5, 6, Readings.UNKNOWN));
        assertThat(back.warnings).containsExactly(Warning.of(Warning.Kind.RECORDED_NOTE, "Noted"));
    }

    @Test
    void aRecordingOfVersion2StillOpensWhole() throws Exception {
        Collected listed = Fixtures.read(Fixtures.own("version-2-runtime-objects.heapspy"));
        var copying = (RuntimeHeap) listed.frames.get(2).objects();
        assertThat(listed.reports(Corruption.class))
                .extracting(Corruption::safepoint)
                .containsExactly(3L);
        assertThat(copying.name(0)).isEqualTo("T");
        assertThat(copying.header(2))
                .extracting(GcHeader::generation, GcHeader::forwarding)
                .containsExactly(GcHeader.Generation.EDEN, 0x1020L);
        assertThat(copying.kind(copying.firstSlot(1) + 1)).isEqualTo(PointerKind.WEAK);

        Collected scenario = Fixtures.read(Fixtures.own("version-2-objects.heapspy"));
        Collected log = Fixtures.read(Fixtures.own("version-2.heapspy"));
        HeapSnapshot objects = scenario.last().objects();

        assertThat(IntStream.range(0, objects.graph().size()).mapToObj(objects::name))
                .containsExactly("A", "D");
        assertThat(objects.graph().target(0, 0)).isEqualTo(1);
        assertThat(log.run.traits().vm().collector()).isEqualTo(Vm.Collector.PARALLEL);
        assertThat(log.reports(GcCollection.class))
                .extracting(GcCollection::pauseMicros)
                .containsExactly(100_000L, 50_000L, 100_000L, 50_000L, 200_000L);
        assertThat(log.frames).hasSize(10);
        assertThat(log.warnings).isEmpty();
    }

    @Test
    void aRecordingWithSharedPlanesAndListsOfTilesStillOpensWhole() throws Exception {
        Collected run = Fixtures.read(Fixtures.own("version-2-shared.heapspy"));

        int[] wide = new int[1000];
        int[] narrow = new int[1000];
        assertThat(run.frames).hasSize(4);
        for (int frame = 0; frame < 4; frame++) {
            for (int tile = 0; tile < 1000; tile++) {
                if (frame == 0 || (tile + frame) % 5 == 0) {
                    wide[tile] = (tile * 31 + frame * 17) % 3000;
                    narrow[tile] = tile < 10 ? 0 : (tile / 5 + frame) % 4;
                }
            }
            assertThat(run.frames.get(frame).spaces().get(0).streams())
                    .extracting(StreamData::values)
                    .containsExactly(wide, narrow);
        }
    }

    private static Collected drifting(int tiles, int frames) {
        var source = new Collected();
        source.begin(Heaps.run(tiles));
        var random = new Random(5);
        int[] values = new int[tiles];
        for (int index = 0; index < frames; index++) {
            for (int changes = random.nextInt(6); changes > 0; changes--) {
                values[random.nextInt(tiles)] = random.nextInt() >> random.nextInt(32);
            }
            source.frame(Heaps.frame(source.run, index, values.clone()));
        }
        return source;
    }

    private byte[] record(Collected source) throws IOException {
        Path path = folder.resolve("run.heapspy");
        try (var writer = RecordingWriter.create(path, true, source.run)) {
            for (Frame frame : source.frames) {
                writer.frame(frame);
            }
            for (Warning warning : source.warnings) {
                writer.warning(warning);
            }
        }
        return Files.readAllBytes(path);
    }

    private Collected read(byte[] bytes) throws IOException, SourceException {
        return Collected.from(new FileSource(Files.write(folder.resolve("copy"), bytes)));
    }
}
