package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.heapspy.source.Threads;

/**
 * Kills {@code leaks}, {@code dump} and {@code watch} a given number of times, and checks that the JVM keeps running
 * and still answers jcmd. Half of the kills come at random moments, and half while the JVM is frozen.
 */
public final class Kills {
    private static final Duration INTO_FREEZE = Duration.ofMillis(15);

    private Kills() {}

    public static void main(String[] args)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        int kills = args.length == 0 ? 50 : Integer.parseInt(args[0]);
        var random = new Random(1);
        int inFreeze = 0;
        double longest = 0;
        try (var launcher = new Launcher();
                DumpedJvm jvm = Ticker.start(300, 16, "-XX:+UseG1GC", "-Xmx1g")) {
            String pid = "pid:" + jvm.process().pid();
            String folder = launcher.folder().toString();
            List<String[]> commands = List.of(
                    new String[] {"leaks", pid, "--for", "5s"},
                    new String[] {"dump", pid, "-o", folder + "/heap.hprof", "--overwrite"},
                    new String[] {"watch", pid, "--when", "heap.used > 0", "--dump", "-o", folder});
            for (int kill = 0; kill < kills; kill++) {
                Process heapspy = launcher.start(commands.get(kill % commands.size()));
                if (kill % 2 == 0) {
                    Thread.sleep(random.nextInt(3000));
                } else if (awaitFreeze(jvm, heapspy)) {
                    inFreeze++;
                }
                heapspy.destroyForcibly().waitFor();
                longest = Math.max(longest, ask(jvm).get(5, TimeUnit.SECONDS));
            }
            jvm.dump(launcher.folder().resolve("after.hprof"));
        }
        System.out.printf(
                "%d kills, %d of them in a freeze: the JVM ran on each time. Its longest stop was %.0f ms.%n",
                kills, inFreeze, longest);
    }

    /** The VM thread of a frozen JVM waits in a write to a pipe. */
    private static boolean awaitFreeze(DumpedJvm jvm, Process heapspy) throws IOException, InterruptedException {
        Path wait;
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + jvm.process().pid() + "/task"))) {
            wait = threads.filter(thread -> textOf(thread.resolve("comm")).startsWith("VM Thread"))
                    .findFirst()
                    .orElseThrow()
                    .resolve("wchan");
        }
        while (heapspy.isAlive() && !textOf(wait).contains("pipe_write")) {
            Thread.sleep(1);
        }
        Thread.sleep(INTO_FREEZE.toMillis());
        return textOf(wait).contains("pipe_write");
    }

    private static String textOf(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException ended) {
            return "";
        }
    }

    private static Future<Double> ask(DumpedJvm jvm) {
        var answer = new FutureTask<>(() -> Ticker.longestStopMillis(jvm));
        Threads.start("asking", answer);
        return answer;
    }
}
