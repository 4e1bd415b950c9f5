package org.heapspy.hotspot;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** HotSpot's collectors, each with the kinds of event that its logs have. Each is named as in {@code Vm.Collector}. */
public enum Gc {
    G1(
            "G1",
            "Pause Young",
            "Pause Young (Concurrent Start)",
            "Pause Young (Mixed)",
            "Pause Remark",
            "Pause Cleanup",
            "Pause Full"),
    SHENANDOAH(
            "Shenandoah",
            Gc.SAMPLE,
            "Pause Init Mark",
            "Pause Final Mark",
            "Pause Init Update Refs",
            "Pause Final Update Refs",
            "Pause Full",
            "Concurrent cleanup",
            "Pause Degenerated GC",
            "Pause Final Roots"),
    Z(
            "ZGC",
            "Garbage Collection",
            "Pause Mark Start",
            "Pause Mark End",
            "Pause Relocate Start",
            "Minor Collection",
            "Major Collection"),
    PARALLEL("Parallel", "Pause Young", "Pause Full"),
    SERIAL("Serial", "Pause Young", "Pause Full"),
    CMS("CMS", "Pause Young", "Pause Full", "Pause Initial Mark", "Pause Remark", "Pause Cleanup"),
    EPSILON("Epsilon", "Pause Young", "Pause Full", "Pause Initial Mark", "Pause Remark", "Pause Cleanup"),
    UNKNOWN("not known", "Pause Young", "Pause Full", "Pause Initial Mark", "Pause Remark", "Pause Cleanup");

    public static final String SAMPLE = "Region sample";
    public static final String OTHER = "Other";

    /** The flags that make Shenandoah sample its regions. */
    public static final List<String> SAMPLING_FLAGS =
            List.of("-XX:+UnlockExperimentalVMOptions", "-XX:+ShenandoahRegionSampling");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> events;

    Gc(String title, String... events) {
        this.title = title;
        this.events = Stream.concat(Arrays.stream(events), Stream.of(OTHER)).toList();
    }

    /** Knows the collectors by their flags, and by their names in logs, flight recordings and performance counters. */
    public static Gc named(String name) {
        if (name.contains("G1")) {
            return G1;
        } else if (name.contains("Shenandoah")) {
            return SHENANDOAH;
        } else if (name.matches("Z|.*(ZGC|Z Garbage).*")) {
            return Z;
        } else if (name.contains("Parallel")) {
            return PARALLEL;
        } else if (name.matches(".*(Mark ?Sweep|CMS|ParNew).*")) {
            return CMS;
        } else if (name.contains("Epsilon")) {
            return EPSILON;
        }
        return name.matches(".*(Serial|DefNew).*") ? SERIAL : UNKNOWN;
    }

    /** The index of the event whose name is the longest prefix of {@code name}. The last event is the default. */
    public static int kindOf(String name, List<String> events) {
        int start = name.startsWith(": ", 1) ? "Y: ".length() : 0;
        int found = events.size() - 1;
        for (int event = 0, longest = -1; event < events.size(); event++) {
            if (events.get(event).length() > longest && name.startsWith(events.get(event), start)) {
                found = event;
                longest = events.get(event).length();
            }
        }
        return found;
    }

    public String title() {
        return title;
    }

    public List<String> events() {
        return events;
    }

    /** The options with which a JVM logs all that we can show. */
    public String logFlags() {
        return switch (this) {
            case G1, UNKNOWN ->
                "-Xlog:gc*,safepoint,gc+heap=debug,gc+heap+region=trace,gc+liveness=trace:file=gc.log::filecount=0";
            case SHENANDOAH ->
                String.join(" ", SAMPLING_FLAGS) + " -Xlog:gc*,safepoint,gc+region=trace:file=gc.log::filecount=0";
            case Z, EPSILON -> "-Xlog:gc*,safepoint:file=gc.log::filecount=0";
            case PARALLEL, SERIAL, CMS -> "-Xlog:gc*,safepoint,gc+heap=debug:file=gc.log::filecount=0";
        };
    }
}
