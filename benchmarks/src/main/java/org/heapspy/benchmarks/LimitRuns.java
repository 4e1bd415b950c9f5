package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.heapspy.cli.Main;

/** Runs {@code info} on an input at each limit that is too large for a test, and on one just past the limit. */
public final class LimitRuns {
    private static final int MOST_SECONDS = 300;
    private static final int USUAL_HEAP_MB = 512;
    private static final int LARGEST_HEAP_MB = 4096;

    private static final List<Limit> LIMITS = List.of(
            new Limit("files in a folder", 100_000, "100,000 files", LargeInputs::folder),
            new Limit("files in an archive", 100_000, "100,000 files", LargeInputs::zip),
            new Limit("tiles in a JSON line", 1 << 24, "16,777,216 items", LargeInputs::jsonTiles),
            new Limit("bytes in a JSON line", 512 << 20, "512 MB", LargeInputs::jsonLine),
            new Limit("objects in a JSON line", 1 << 24, "16,777,216 objects", LargeInputs::jsonObjects, 2048),
            new Limit("pointers in a JSON line", 1 << 26, "67,108,864 pointers", LargeInputs::jsonPointers, 2048),
            new Limit("roots in a JSON line", 1 << 20, "1,048,576 roots", LargeInputs::jsonRoots),
            new Limit("names in a JSON line", 1 << 20, "1,048,576 names", LargeInputs::jsonNames),
            new Limit("outputs of NMT", 1_000_000, "1,000,000 outputs", LargeInputs::nativeMemoryOutputs),
            sparse("bytes in a message", 1 << 30, "1,073,741,824", LargeInputs::message),
            sparse("bytes in a flight event", 1 << 30, "1,073,741,824", LargeInputs::flightEvent),
            new Limit("flight events", 20_000_000, "20,000,000 GC events", LargeInputs::flightEvents, 2048),
            new Limit("bytes in a snapshot", 1 << 30, "1,073,741,824", LargeInputs::snapshotBytes),
            new Limit("classes in a snapshot", 2_000_000, "2,000,000 classes", LargeInputs::snapshotClasses),
            sparse("MB of TuningFork", 2000, "2,000 MB", LargeTraces::tuningForkMegabytes),
            sparse("chunks of TuningFork", 1_000_000, "1,000,000 separate", LargeTraces::tuningForkChunks),
            sparse("stretches of TuningFork", 1_000_000, "1,000,000 separate", LargeTraces::tuningForkStretches),
            sparse("MB of OpenJ9", 2000, "2,000 MB", LargeTraces::openJ9Megabytes),
            sparse("buffers of OpenJ9", 2_000_000, "2,000,000 buffers", LargeTraces::openJ9Buffers),
            sparse("names in a dump", 16_000_000, "16,000,000 names", LargeDumps::names),
            below("stack frames in a dump", 50_000_000, LargeDumps::stackFrames),
            sparse("runs of stack frames in a dump", 32_000_000, "32,000,000 runs", LargeDumps::runsOfStackFrames),
            sparse("threads in a dump", 16_000_000, "16,000,000 threads", LargeDumps::threads),
            sparse("roots in a dump", 500_000_000, "500,000,000 roots", LargeDumps::roots)
                    .reading(20_000_000),
            new Limit("classes in a dump", 4_000_000, "4,000,000 classes", toFile(LargeDumps::classes), 2048),
            sparse("fields in a dump", 50_000_000, "50,000,000 own", LargeDumps::fields),
            sparse("blocks of addresses in a dump", 1 << 24, "1 TB", LargeDumps::addressBlocks)
                    .reading(1 << 21),
            below("million references in a dump", 2500, LargeDumps::millionsOfReferences),
            sparse("objects in a dump", 2_000_000_000, "2,000,000,000 objects", LargeDumps::objects)
                    .reading(300_000_000));

    private interface Input<T> {
        void write(int size, T target) throws IOException;
    }

    /**
     * @param read the size that must be read whole. It is less than {@code most} where that would take hundreds of GB
     * @param refusal part of the message for an input past the limit, or empty if there is no limit
     */
    private record Limit(String name, int read, int most, String refusal, Input<Path> input, int heapMb) {
        Limit(String name, int most, String refusal, Input<Path> input, int heapMb) {
            this(name, most, most, refusal, input, heapMb);
        }

        Limit(String name, int most, String refusal, Input<Path> input) {
            this(name, most, refusal, input, USUAL_HEAP_MB);
        }

        Limit reading(int size) {
            return new Limit(name, size, most, refusal, input, heapMb);
        }
    }

    private LimitRuns() {}

    /** An argument picks the limits whose names contain it. Exits with 1 if any input is wrongly read or refused. */
    public static void main(String[] args) throws IOException, InterruptedException {
        boolean sound = true;
        for (Limit limit : LIMITS) {
            if (args.length == 0 || Stream.of(args).anyMatch(limit.name()::contains)) {
                sound &= holds(limit, limit.read());
                sound &= limit.refusal().isEmpty() || holds(limit, limit.most() + 1);
            }
        }
        System.exit(sound ? 0 : 1);
    }

    private static boolean holds(Limit limit, int size) throws IOException, InterruptedException {
        try (var launcher = new Launcher()) {
            Path input = launcher.folder().resolve("input");
            limit.input().write(size, input);
            System.out.printf("%,d %s:", size, limit.name());
            String printed = info(input, limit.heapMb());
            for (int heapMb = 2 * limit.heapMb();
                    heapMb <= LARGEST_HEAP_MB && printed.contains("more memory");
                    heapMb *= 2) {
                printed = info(input, heapMb);
            }
            boolean complete = printed.replace(" ", "").contains("\"complete\":true");
            boolean holds = size > limit.most() ? !complete && printed.contains(limit.refusal()) : complete;
            System.out.println((complete ? " read" : " refused") + (holds ? "" : ", WRONGLY\n" + printed));
            return holds;
        }
    }

    private static String info(Path input, int heapMb) throws IOException, InterruptedException {
        Path output = input.resolveSibling("output");
        long start = System.nanoTime();
        Process process = Launcher.java(
                        List.of("-Xmx" + heapMb + "m", "-XX:+UseSerialGC"),
                        Main.class,
                        "info",
                        "--json",
                        "--no-cache",
                        input.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
            process.destroyForcibly().waitFor();
        }
        System.out.printf(" %.1f s in -Xmx%dm,", (System.nanoTime() - start) / 1e9, heapMb);
        return Files.readString(output);
    }

    private static Limit sparse(String name, int most, String refusal, Input<SparseFile> input) {
        return new Limit(name, most, refusal, toFile(input));
    }

    private static Limit below(String name, int size, Input<SparseFile> input) {
        return sparse(name, size, "", input);
    }

    private static Input<Path> toFile(Input<SparseFile> input) {
        return (size, file) -> {
            try (var out = new SparseFile(file)) {
                input.write(size, out);
            }
        };
    }
}
