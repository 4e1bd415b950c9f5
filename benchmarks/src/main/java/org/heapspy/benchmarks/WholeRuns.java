package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.connection.Address;
import org.heapspy.model.Bytes;
import org.heapspy.source.Threads;

/** Runs the launcher against the {@link Firehose}, and prints its rate beside that of a client that only discards. */
public final class WholeRuns {
    private static final String JAVA_BIN = System.getProperty("java.home") + "/bin/";

    private WholeRuns() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("heapspy-benchmark");
        try {
            for (int[] load : new int[][] {{100_000, 10_000}, {1_000_000, 300}, {1_000_000, 3000}}) {
                measure(load[0], load[1], folder);
            }
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    private static void measure(int tiles, int safepoints, Path folder) throws IOException, InterruptedException {
        try (var server = new Firehose(tiles)) {
            InetSocketAddress address = server.address();
            Threads.start("discarding", () -> discard(address));
            double ceiling = server.serve(safepoints);
            System.out.printf("%,d tiles, %,d safepoints: discarding %.0f/s%n", tiles, safepoints, ceiling);

            Path file = folder.resolve("run.heapspy");
            Process recorder = heapspy(folder, "record", Address.of(address).toString(), "-o", file.toString());
            double rate = server.serve(safepoints);
            recorder.waitFor();
            System.out.printf(
                    "  record %.0f/s, share %.2f, %.1f KB a safepoint%n",
                    rate, rate / ceiling, Files.size(file) / 1000.0 / safepoints);
            Files.delete(file);

            if (!GraphicsEnvironment.isHeadless()) {
                Process window = heapspy(folder, Address.of(address).toString());
                rate = server.serve(safepoints);
                System.out.printf(
                        "  window %.0f/s, share %.2f, %s of live heap at the end%n",
                        rate, rate / ceiling, liveHeap(window));
                window.destroy();
                window.waitFor();
            }
        }
    }

    private static void discard(InetSocketAddress address) {
        try (SocketChannel channel = SocketChannel.open(address)) {
            Firehose.drain(channel);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Process heapspy(Path settings, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("./heapspy"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_OPTS", "-Xmx512m -Djava.util.prefs.userRoot=" + settings);
        return builder.start();
    }

    private static String liveHeap(Process process) throws IOException {
        Process jcmd =
                new ProcessBuilder(JAVA_BIN + "jcmd", Long.toString(process.pid()), "GC.class_histogram").start();
        String histogram = new String(jcmd.getInputStream().readAllBytes(), UTF_8).strip();
        return Bytes.text(Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)));
    }
}
