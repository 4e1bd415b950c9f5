package org.heapspy.hotspot;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.heapspy.compose.TimeOfDay;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Vm;
import org.jspecify.annotations.Nullable;

/** What has been learnt about a JVM so far. A size is 0 until it is known. */
public final class JvmFacts {
    private static final Pattern OPTION =
            Pattern.compile("-XX:(?:([-+])(\\w{1,80})|(\\w{1,80})=(\\d{1,15})([kmgKMG]?))(?!\\S)");

    private final Map<String, Long> options = new HashMap<>();
    public Gc gc = Gc.UNKNOWN;

    public String version = "";

    /** The JDK release that the log's format implies, or 0. */
    public int assumedJdk;

    public long limitBytes;
    public long regionBytes;
    /** The memory of the machine, or of the container. */
    public long memoryBytes;

    public @Nullable Instant started;
    /** Further facts, such as how we are attached. */
    public final Map<String, String> more = new LinkedHashMap<>();

    /** Sets the collector, unless it is already known. */
    public void suspect(Gc guess) {
        gc = gc == Gc.UNKNOWN ? guess : gc;
    }

    /** Keeps the switches and the numbers of a command line, so that advice does not repeat them. */
    public void readOptions(String commandLine) {
        OPTION.matcher(commandLine).results().forEach(found -> {
            if (found.group(1) != null) {
                options.put(found.group(2), found.group(1).equals("+") ? 1L : 0L);
            } else {
                Bytes.parse(found.group(4) + found.group(5)).ifPresent(value -> options.put(found.group(3), value));
            }
        });
    }

    long startEpochMillis() {
        return started == null ? Readings.UNKNOWN : started.toEpochMilli();
    }

    Vm vm() {
        return new Vm(
                Vm.Collector.valueOf(gc.name()),
                version.isEmpty() ? assumedJdk : Vm.jdkOf(version),
                regionBytes,
                memoryBytes,
                options);
    }

    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("JDK", version.isEmpty() ? Run.NOT_STORED : version);
        facts.put("Collector", gc.title());
        facts.put("Heap limit", limitBytes > 0 ? Bytes.text(limitBytes) : Run.NOT_STORED);
        if (regionBytes > 0) {
            facts.put("Region size", Bytes.text(regionBytes));
        }
        facts.put("Started", TimeOfDay.withDate(startEpochMillis()));
        facts.putAll(more);
        return facts;
    }
}
