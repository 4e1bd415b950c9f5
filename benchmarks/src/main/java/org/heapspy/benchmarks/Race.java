package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times shell commands against each other. They take turns, so that a busy machine slows them all equally. */
final class Race {
    /** {@code seconds} is the median. */
    record Result(String name, double seconds, long cachedBytes) {}

    /** The release that the ratios are against, which {@code benchmarks/run} builds. */
    static final String BASELINE = "benchmarks/target/baseline/heapspy";

    private final Map<String, String> commands = new LinkedHashMap<>();

    /** In the command, {@code $INPUT} is the input and {@code $SCRATCH} an empty folder. */
    Race with(String name, String command) {
        commands.put(name, command);
        return this;
    }

    /** This heapspy and the baseline, with the same arguments. */
    static Race ofReleases(String arguments) {
        return new Race().with("heapspy", "./heapspy " + arguments).with("962da68", BASELINE + " " + arguments);
    }

    List<Result> run(Path input, int rounds) throws IOException, InterruptedException {
        Map<String, List<Result>> results = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (String name : commands.keySet()) {
                results.computeIfAbsent(name, key -> new ArrayList<>()).add(time(name, input));
            }
        }
        return results.values().stream()
                .map(own -> own.stream()
                        .sorted(Comparator.comparingDouble(Result::seconds))
                        .toList()
                        .get(rounds / 2))
                .toList();
    }

    /** Each command's time, and its ratio to the first command's. */
    static String text(List<Result> results) {
        double first = results.get(0).seconds;
        return results.stream()
                .map(each -> "%s %.2f s (%.2f)".formatted(each.name, each.seconds, each.seconds / first))
                .collect(Collectors.joining(", "));
    }

    private Result time(String name, Path input) throws IOException, InterruptedException {
        try (var scratch = new Launcher()) {
            // Some tools leave their indexes beside what they open.
            Path link = Files.createSymbolicLink(scratch.folder().resolve(input.getFileName()), input.toAbsolutePath());
            Path cache = Files.createDirectory(scratch.folder().resolve("cache"));
            Path output = scratch.folder().resolve("output.txt");
            var builder = new ProcessBuilder("sh", "-c", commands.get(name))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().put("INPUT", link.toString());
            builder.environment().put("SCRATCH", scratch.folder().toString());
            builder.environment().put("XDG_CACHE_HOME", cache.toString());
            long start = System.nanoTime();
            if (builder.start().waitFor() != 0) {
                throw new IOException(name + " failed: " + Files.readString(output));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            try (Stream<Path> files = Files.walk(cache)) {
                return new Result(
                        name,
                        seconds,
                        files.filter(Files::isRegularFile)
                                .mapToLong(file -> file.toFile().length())
                                .sum());
            }
        }
    }
}
