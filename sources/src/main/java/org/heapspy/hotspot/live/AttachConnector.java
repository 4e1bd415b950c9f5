package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.Run;
import org.heapspy.model.Vm;
import org.heapspy.source.SourceException;

/** Joins a JVM that is running. */
record AttachConnector(long pid) implements JvmConnector {
    @Override
    public JvmProcess find() throws SourceException {
        return AttachCheck.attachable(pid);
    }

    @Override
    public String title() {
        return "JVM " + pid;
    }

    @Override
    public JvmProcess connect(LogOutputs logOutputs, LogTail tail, GateController gates, JvmWatcher watcher)
            throws IOException, SourceException {
        JvmFacts jvm = watcher.jvm;

        JvmProcess target = find();
        logOutputs.assignTo(target);
        PauseObstacle.of(target).ifPresent(obstacle -> watcher.requests.obstruct(obstacle.text));
        if (watcher.openMemory(target)) {
            // A command is nothing without the collections. The window shows the heap at once, and asks for them next.
            if (watcher.sampling.frames() == Sampling.Frames.PAUSES) {
                logOutputs.add(List.of(tail.outputOfCollections()));
                watcher.hasLog = true;
            }
            return target;
        }
        String said =
                logOutputs.jcmd().run(Jcmd.USUAL, List.of("VM.version", "VM.flags", "VM.command_line", "VM.uptime"));
        if (first(said, "(?m)^JDK (\\d+)")
                .filter(Set.of("1", "6", "7", "8")::contains)
                .isPresent()) {
            throw new IOException(
                    "it is JDK 8 or older, which has no unified logging. Run the program on JDK 11 or later");
        }
        jvm.version = first(said, "VM version (\\S+)").orElse("");
        JvmOptions options = JvmOptions.printedIn(said);
        jvm.readOptions(String.join(" ", options.options()));
        watcher.checkSafety(first(said, "(?m)^JDK (\\d+)").map(Vm::jdkOf).orElse(0), options);
        jvm.gc = Gc.named(first(said, "-XX:\\+Use(G1|Shenandoah|Z|Parallel|Serial|Epsilon|ConcMarkSweep)GC")
                .orElse(""));
        jvm.limitBytes = first(said, "-XX:MaxHeapSize=(\\d{1,15})\\s")
                .map(Long::parseLong)
                .orElse(0L);
        jvm.regionBytes = first(said, "-XX:G1HeapRegionSize=(\\d{1,15})\\s")
                .map(Long::parseLong)
                .orElse(0L);
        jvm.started = first(said, "(?m)^(\\d{1,10}[.,]\\d{3}) s")
                .map(seconds -> Instant.now().minusMillis(Long.parseLong(seconds.replaceAll("[.,]", ""))))
                .orElse(null);
        first(said, "java_command: (.+)").ifPresent(command -> jvm.more.put(Run.PROGRAM, command.strip()));
        jvm.more.put("Connection", "attached");

        logOutputs.add(List.of(tail.output(jvm.gc == Gc.SHENANDOAH)));
        watcher.hasLog = true;
        return target;
    }

    private static Optional<String> first(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().map(found -> found.group(1));
    }
}
