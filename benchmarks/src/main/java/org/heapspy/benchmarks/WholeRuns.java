package org.heapspy.benchmarks;

import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.connection.Address;
import org.heapspy.model.Bytes;
import org.heapspy.source.Threads;

/** Runs the launcher against the {@link Firehose}, and prints its rate beside that of a client that only discards. */
public final class WholeRuns {

    private WholeRuns() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (var launcher = new Launcher()) {
            for (int[] load : new int[][] {{100_000, 3000}, {100_000, 15_000}, {1_000_000, 1500}}) {
                measure(load[0], load[1], launcher);
            }
        }
    }

    private static void measure(int tiles, int safepoints, Launcher launcher) throws IOException, InterruptedException {
        try (var server = new Firehose(tiles)) {
            InetSocketAddress address = server.address();
            Threads.start("discarding", () -> discard(address));
            double ceiling = server.serve(safepoints);
            System.out.printf("%,d tiles, %,d safepoints: discarding %.0f/s%n", tiles, safepoints, ceiling);

            Path file = launcher.folder().resolve("run.heapspy");
            Process recorder = launcher.start("record", Address.of(address).toString(), "-o", file.toString());
            double rate = server.serve(safepoints);
            recorder.waitFor();
            System.out.printf(
                    "  record %.0f/s, share %.2f, %.1f KB a safepoint%n",
                    rate, rate / ceiling, Files.size(file) / 1000.0 / safepoints);
            Files.delete(file);

            if (!GraphicsEnvironment.isHeadless()) {
                Process window = launcher.start(Address.of(address).toString());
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

    private static String liveHeap(Process process) throws IOException {
        String histogram = Launcher.jcmd(process, "GC.class_histogram").strip();
        return Bytes.text(Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)));
    }
}
