package org.heapspy.netbeans;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.compose.TimeOfDay;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** When and how a snapshot was taken. */
final class ProfilingSession {

    private static final String PREFIX = "profiler.settings.";
    private static final String ROOTS = PREFIX + "istrumentation.root.methods-";
    private static final Map<String, String> TYPES = Map.of(
            "2",
            "allocations",
            "4",
            "liveness",
            "8",
            "CPU, whole program",
            "16",
            "CPU, from chosen roots",
            "64",
            "sampled CPU",
            "128",
            "sampled memory");
    private static final Map<String, String> SCHEMES = Map.of("1", "lazy", "2", "eager", "3", "total");
    private static final Map<String, String> TIMINGS =
            Map.of("0", "instrumented", "1", "instrumented, with sampled timing", "2", "sampled");
    private static final Map<String, String> SWITCH = Map.of("true", "on", "false", "off");

    private final Properties settings = new Properties();
    private long beginMillis;
    private long takenMillis;
    private String comment = "";

    void readTimes(Payload in) throws IOException {
        int version = in.data.readInt();
        if (version != 1) {
            throw new UnsupportedInputException(
                    "is a profiler snapshot whose payload has version " + version + ", and heapspy reads version 1.");
        }
        beginMillis = in.data.readLong();
        takenMillis = in.data.readLong();
    }

    void readSettings(DataInputStream in, int minorVersion) throws IOException {
        byte[] text =
                Binary.exactly(in, GarbledException.checkCount(in.readInt(), Limits.TEXT_BYTES, "bytes of settings"));
        try {
            settings.load(new ByteArrayInputStream(text));
            comment = minorVersion >= 2 ? in.readUTF() : "";
        } catch (IllegalArgumentException | UTFDataFormatException e) {
            throw new GarbledException("settings that are not valid text");
        }
    }

    RunTraits traits() {
        return RunTraits.of(RunTraits.Origin.SNAPSHOT).startedAt(beginMillis > 0 ? beginMillis : Readings.UNKNOWN);
    }

    String label() {
        return "Snapshot of " + TimeOfDay.withDate(takenMillis);
    }

    long lengthMicros() {
        return Math.max(0, Math.min(Long.MAX_VALUE / 1000, takenMillis - beginMillis)) * 1000;
    }

    boolean isSampledCpu() {
        return setting("cpu.profiling.type").equals("2")
                || setting("profiling.type").equals("64");
    }

    /** The share of objects tracked, such as "about one in 10". Empty if every object is tracked. */
    String tracking() {
        String interval = setting("obj.alloc.stack.sampling.interval");
        return switch (interval) {
            case "1" -> "";
            case "" -> "an unknown share";
            default -> "about one in " + interval;
        };
    }

    Map<String, String> cpuFacts(boolean threadTimer) {
        Map<String, String> own = new LinkedHashMap<>();
        own.put("Timing", named("cpu.profiling.type", TIMINGS));
        own.put("Instrumentation", named("instr.scheme", SCHEMES));
        own.put("Thread CPU timer", threadTimer ? "on" : "off");
        String roots = settings.stringPropertyNames().stream()
                .filter(key -> key.startsWith(ROOTS) && Character.isDigit(key.charAt(key.length() - 1)))
                .sorted()
                .map(key -> settings.getProperty(key, "").replaceFirst(",+$", ""))
                .collect(Collectors.joining("; "));
        if (!roots.isEmpty()) {
            own.put("Roots", roots);
        }
        return own;
    }

    Map<String, String> trackingFacts() {
        String depth = setting("obj.alloc.stack.sampling.depth");
        Map<String, String> own = new LinkedHashMap<>();
        own.put("Objects tracked", tracking().isEmpty() ? "all" : tracking());
        own.put(
                "Stack depth",
                switch (depth) {
                    case "" -> Run.NOT_STORED;
                    case "0" -> "no stacks";
                    default -> depth.startsWith("-") ? "unlimited" : depth;
                });
        own.put("GC before results", named("run.gc.on.get.results.in.memory.profiling", SWITCH));
        return own;
    }

    Map<String, String> facts(String kind, Map<String, String> ofItsKind) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Snapshot", kind);
        if (!comment.isBlank()) {
            facts.put("Comment", comment);
        }
        facts.put("Profiling began", TimeOfDay.withDate(beginMillis));
        facts.put("Taken", TimeOfDay.withDate(takenMillis));
        facts.put("Preset", named("settings.name", Map.of()));
        facts.put("Profiling type", named("profiling.type", TYPES));
        facts.putAll(ofItsKind);
        facts.put("JDK", named("override.java.platform", Map.of()));
        facts.put("JVM arguments", named("override.jvm.args", Map.of()));
        Stream.of("Collector", "Heap limit", "Started", "Connection")
                .forEach(label -> facts.put(label, Run.NOT_STORED));
        return facts;
    }

    private String setting(String key) {
        return settings.getProperty(PREFIX + key, "").strip();
    }

    private String named(String key, Map<String, String> names) {
        return setting(key).isEmpty() ? Run.NOT_STORED : names.getOrDefault(setting(key), setting(key));
    }
}
