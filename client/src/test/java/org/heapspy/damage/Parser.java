package org.heapspy.damage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.file.FileSource;
import org.heapspy.file.FormatProbe;
import org.heapspy.hotspot.live.CounterProbe;
import org.heapspy.hprof.DumpProbe;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.objects.ObjectView;
import org.heapspy.open.SourceSpec;
import org.heapspy.reading.Unpacking;
import org.heapspy.recording.FrameSummary;
import org.heapspy.recording.Recording;
import org.heapspy.run.AnalysedRun;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.Scenario;
import org.heapspy.sim.ScriptProbe;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.timeline.Timeline;

/** Each of our parsers, with samples to start from and a way to feed it. Any exception that comes out is a fault. */
enum Parser {
    WIRE(
            "protocol/gcspy/quirks.wire",
            "protocol/gcspy/objects.wire",
            "protocol/gcspy/presentations.wire",
            "protocol/gcspy/quirks-id-gap.wire",
            "protocol/gcspy/quirks-late-maxvar.wire"),
    GCSPY_TRACE("protocol/gcspy/legacy-plain.trace", "protocol/gcspy/legacy-resize.trace.gz"),
    ARCHIVE {
        @Override
        List<byte[]> seeds() throws IOException {
            byte[] log = GC_LOG.seeds().get(1);
            return SmallArchives.of(Arrays.copyOfRange(log, log.length - 3000, log.length));
        }

        @Override
        void feed(byte[] data, Path folder) throws IOException {
            readFile(Files.write(folder.resolve("input"), data));
        }
    },
    RECORDING(
            "sources/version-1.heapspy",
            "sources/version-1-reports.heapspy",
            "sources/version-2.heapspy",
            "sources/version-2-objects.heapspy",
            "sources/version-2-runtime-objects.heapspy",
            "sources/version-2-shared.heapspy") {
        @Override
        void feed(byte[] data, Path folder) throws IOException {
            readFile(Files.write(folder.resolve("input"), Seals.recording(data)));
        }
    },
    GC_LOG(
            "sources/hotspot/g1-regions-jdk17.log.gz",
            "sources/hotspot/g1-plain-jdk25.log.gz",
            "sources/hotspot/serial-spaces-jdk17.log.gz",
            "sources/hotspot/parallel-spaces-jdk25.log.gz",
            "sources/hotspot/shenandoah-gen-regions-jdk25.log.gz",
            "sources/hotspot/zgc-plain-jdk25.log.gz"),
    LEGACY_GC_LOG(
            "sources/ailments/crowded-cms-jdk8.log.gz",
            "sources/ailments/crowded-g1-jdk8.log.gz",
            "sources/ailments/promotion-parallel-jdk8.log.gz",
            "sources/hotspot/cms-everything-jdk8.log.gz"),
    JFR("sources/hotspot/g1-regions-jdk17.jfr.gz", "sources/hotspot/shenandoah-jdk25.jfr.gz") {
        @Override
        byte[] seed(Path sample) throws IOException {
            return unpacked(sample);
        }
    },
    TUNINGFORK("sources/tuningfork/gencopy-3.1.1.trace.gz", "sources/tuningfork/genms-3.1.4.trace.gz"),
    OPENJ9_TRACE(
            "sources/openj9/methods-1k-buffers.trc.gz",
            "sources/openj9/snap-clock-wrap.trc.gz",
            "sources/openj9/balanced.trc.gz"),
    OPENJ9_TEMPLATES("sources/openj9/templates/J9TraceFormat.dat") {
        @Override
        void feed(byte[] data, Path folder) throws IOException {
            Files.write(folder.resolve("J9TraceFormat.dat"), data);
            read(TRACE, folder);
        }
    },
    OPENJ9_LOG("sources/openj9/gencon.verbosegc.xml.gz", "sources/openj9/balanced.verbosegc.xml.gz"),
    NETBEANS(
            "sources/netbeans/cpu-instrumented.nps",
            "sources/netbeans/liveness-stacks-a.nps",
            "sources/netbeans/sampled.nps") {
        @Override
        byte[] seed(Path sample) throws IOException {
            return Seals.opened(Files.readAllBytes(sample));
        }

        @Override
        void feed(byte[] data, Path folder) throws IOException {
            super.feed(Seals.snapshot(data), folder);
        }
    },
    HEAP_DUMP {
        @Override
        List<byte[]> seeds() {
            return List.of(SmallDump.chain(20).ints(0x9000).bytes());
        }

        @Override
        void feed(byte[] data, Path folder) {
            assertOnlyRefuses(() -> DumpProbe.read(data, analysing()));
        }
    },
    COLLECTED_GC_LOG {
        @Override
        List<byte[]> seeds() throws IOException {
            List<String> lines =
                    new String(GC_LOG.seeds().get(1), UTF_8).lines().limit(40).toList();
            return encoded(Stream.of("[2027-01-02T03:00:00.500+0100][host][4242]", "[pod/web-1] 2027-01-02T03:00:00Z ")
                    .map(prefix -> lines.stream().map(line -> prefix + line).collect(Collectors.joining("\n"))));
        }
    },
    NATIVE_MEMORY_TRACKING {
        @Override
        List<byte[]> seeds() {
            return encoded(Stream.of("""
                    Total: reserved=900000KB, committed=500000KB
                    -                 Java Heap (reserved=800000KB, committed=480000KB)
                    -                     Other (reserved=20MB, committed=19MB)
                    """));
        }
    },
    JSON_LINES("sources/json/mixed.jsonl", "sources/json/objects.jsonl"),
    SCENARIO {
        @Override
        List<byte[]> seeds() {
            return encoded(Lesson.all().stream()
                    .map(lesson -> lesson.sides().get(0).scenario())
                    .filter(Objects::nonNull)
                    .map(Scenario::text));
        }

        @Override
        void feed(byte[] data, Path folder) {
            List<CollectorKind> collectors = CollectorKind.builtIn();
            try {
                ScriptProbe.run(new String(data, UTF_8), collectors.get(data.length % collectors.size()));
            } catch (SourceException refused) {
                assertThat(refused).hasMessageStartingWith("input, line ");
            }
        }
    },
    LESSON {
        @Override
        List<byte[]> seeds() {
            return encoded(Lesson.all().stream().map(Lesson::text));
        }

        @Override
        void feed(byte[] data, Path folder) {
            try {
                assertThat(ScriptProbe.lesson(new String(data, UTF_8)).sides()).hasSizeBetween(1, 2);
            } catch (ScriptException refused) {
                assertThat(refused.line()).isPositive();
            }
        }
    },
    CONDITION {
        @Override
        List<byte[]> seeds() {
            return encoded(Stream.of(
                    "gc.scope = full and gc.usedAfter > 0.8 * heap.capacity or gc.pause >= 200ms",
                    "not (Type = Free) and -Used / 10 + 1 != 50% and \"Used\" <= 3KB",
                    "summary(Heap, Type, Eden) crosses 64 or changes(space = Heap and tile = 17)",
                    "changes(gc.id) and event = \"GC end\" and time < 2min and safepoint > 3"));
        }

        @Override
        void feed(byte[] data, Path folder) {
            Condition condition;
            try {
                condition = new Condition(new String(data, UTF_8), new Vocabulary(Regions.READ.run, List.of()));
            } catch (IllegalArgumentException refused) {
                assertRefusalHasWords(refused);
                return;
            }
            var checker = new ConditionChecker(condition, transition -> ConditionChecker.UNKNOWN);
            List<GcCollection> collections = Regions.READ.reports(GcCollection.class);
            for (int safepoint = 0; safepoint < 3; safepoint++) {
                checker.holds(safepoint, Regions.READ.frames.get(safepoint), collections.get(safepoint));
            }
        }
    },
    JVM_COUNTERS {
        @Override
        List<byte[]> seeds() {
            return List.of(CounterProbe.sample());
        }

        @Override
        void feed(byte[] data, Path folder) throws IOException {
            CounterProbe.read(Files.write(folder.resolve("counters"), data));
        }
    },
    SOURCE_NAMES {
        @Override
        List<byte[]> seeds() {
            return encoded(Stream.of(
                    "sim:generational,workload=leak,seed=3,heap=16m,tile=4k", "[::1]:3000", "pid:12,rate=30"));
        }

        @Override
        void feed(byte[] data, Path folder) {
            try {
                assertThat(SourceSpec.parse(new String(data, UTF_8)).title()).isNotNull();
            } catch (IllegalArgumentException refused) {
                assertRefusalHasWords(refused);
            }
        }
    };

    private static final int LONGEST_SEED = 40_000;
    private static final Path OWN_TEMPLATES = sample("sources/openj9/templates");
    private static final byte[] TRACE = unpacked(sample("sources/openj9/metronome.trc.gz"));

    /** A run for conditions to be checked on, which is read when it is first wanted. */
    private static final class Regions {
        static final Collected READ = new Collected();

        static {
            try {
                FormatProbe.read(GC_LOG.seeds().get(0), OWN_TEMPLATES, READ);
            } catch (IOException cutShort) {
                assertThat(READ.frames).isNotEmpty();
            }
        }
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final String[] samples;

    Parser(String... samples) {
        this.samples = samples;
    }

    List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String name : samples) {
            seeds.add(seed(sample(name)));
        }
        return seeds;
    }

    byte[] seed(Path sample) throws IOException {
        byte[] whole = unpacked(sample);
        return Arrays.copyOf(whole, Math.min(whole.length, LONGEST_SEED));
    }

    void feed(byte[] data, Path folder) throws IOException {
        read(data, OWN_TEMPLATES);
    }

    static void read(byte[] data, Path templates) {
        assertOnlyRefuses(() -> FormatProbe.read(data, templates, analysing()));
    }

    private static Sink analysing() {
        return AnalysedRun.streamed(
                frame -> {
                    FrameSummary.of(frame);
                    if (frame.objects() instanceof RuntimeHeap heap) {
                        Holders.of(new HeapAnalysis(heap));
                        ObjectView.fitsWhole(heap);
                    }
                },
                AnalysedRun.Part.DERIVED_STREAMS);
    }

    private interface Reading {
        void run() throws IOException;
    }

    static void assertOnlyRefuses(Reading reading) {
        try {
            reading.run();
        } catch (EOFException cutShort) {
            // FileSource supplies the message for a truncation.
        } catch (IOException refused) {
            assertThat(refused).message().isNotBlank();
        }
    }

    /** For what is read by seeking. */
    static void readFile(Path file) throws IOException {
        Optional<Recording> indexed = Recording.open(file);
        if (indexed.isPresent()) {
            try (Timeline timeline = Timeline.of(indexed.get())) {
                timeline.readSummaries(share -> {});
                indexed.get().readReports(report -> {});
            }
        }
        try {
            new FileSource(file, OWN_TEMPLATES).run(analysing());
        } catch (SourceException refused) {
            assertThat(refused.getMessage().lines()).hasSizeBetween(1, 2);
            assertThat(refused.getCause() instanceof OutOfMemoryError)
                    .as("ran out of memory")
                    .isFalse();
        }
    }

    static void assertRefusalHasWords(IllegalArgumentException refused) {
        assertThat(refused)
                .isNotInstanceOf(NumberFormatException.class)
                .message()
                .isNotBlank();
    }

    static List<byte[]> encoded(Stream<String> texts) {
        return texts.map(text -> text.getBytes(UTF_8)).toList();
    }

    static byte[] unpacked(Path sample) {
        try (InputStream in = Unpacking.unpacked(Files.newInputStream(sample))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path sample(String name) {
        return Path.of("..", name.replaceFirst("/", "/src/test/resources/"));
    }
}
