package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.heapspy.model.Frame;
import org.heapspy.recording.Recording;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Opening a recording of 10,000 tiles, and reading a random safepoint from it. The longer one takes 750 MB of disk. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
@SuppressWarnings("NullAway.Init")
public class SeekBenchmark {
    @Param({"1000", "100000"})
    public int safepoints;

    private final SplittableRandom random = new SplittableRandom(4);
    private Path file;
    private Timeline timeline;
    private Timeline.Reader reader;

    @Setup
    public void record() throws IOException {
        file = Files.createTempFile("heapspy-benchmark", ".heapspy");
        var load = new Load(10_000);
        try (var writer = RecordingWriter.create(file, true, load.run())) {
            while (writer.frames() < safepoints) {
                writer.frame(load.next());
            }
        }
        timeline = Timeline.of(Recording.open(file).orElseThrow());
        reader = timeline.reader();
    }

    @TearDown
    public void delete() throws IOException {
        timeline.close();
        Files.delete(file);
    }

    @Benchmark
    public Frame seek() throws IOException {
        return reader.read(random.nextInt(safepoints));
    }

    @Benchmark
    public Span open() {
        try (Timeline opened = Timeline.of(Recording.open(file).orElseThrow())) {
            return opened.span();
        }
    }
}
