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
    public Connected connect(LogOutputs logOutputs, GateController gates, JvmSetup setup)
            throws IOException, SourceException {
        JvmFacts jvm = setup.jvm;

        JvmProcess target = find();
        logOutputs.assignTo(target);
        PauseObstacle.of(target).ifPresent(obstacle -> setup.requests.obstruct(obstacle.text));
        if (setup.openMemory(target)) {
            // A command needs the collections from the start. The window shows the heap at once, and adds the log
            // afterwards.
            if (setup.sampling.frames() != Sampling.Frames.PAUSES) {
                return new Connected(target, LiveLog.Start.NOT_YET);
            }
            logOutputs.add(List.of(LogTail.outputOfCollections(logOutputs.logFolder())));
            return new Connected(target, LiveLog.Start.ON_ATTACHING);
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
        setup.checkSafety(first(said, "(?m)^JDK (\\d+)").map(Vm::jdkOf).orElse(0), options);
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

        logOutputs.add(List.of(LogTail.outputWithRegions(logOutputs.logFolder(), jvm.gc == Gc.SHENANDOAH)));
        return new Connected(target, LiveLog.Start.ON_ATTACHING);
    }

    private static Optional<String> first(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().map(found -> found.group(1));
    }
}
