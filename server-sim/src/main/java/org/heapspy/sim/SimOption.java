package org.heapspy.sim;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.workload.WorkloadKind;
import org.jspecify.annotations.Nullable;

/** The options of the simulator, as they are written after the collector's name. */
public enum SimOption {
    WORKLOAD("NAME", "the program to run (default mixed)", null),
    SEED("N", "picks one of the workload's runs (default 1)", null),
    HEAP("SIZE", "from 8k to 1g (default 8m); up to 32k, single objects show", null),
    TILE("SIZE", "a power of two from 16 (default: about 2,048 tiles)", null),
    STEP("HOW", "object, batch, phase or collection (default batch)", null),
    NURSERY(
            "SIZE",
            "a size like 1m, between a 32nd and a quarter of the heap (default: an eighth)",
            CollectorKind.GENERATIONAL),
    TENURE("N", "the age of promotion, from 1 to 15 (default 3)", CollectorKind.GENERATIONAL),
    CYCLES("on|off", "a backup trace that finds dead cycles (default off)", CollectorKind.REFCOUNT),
    BARRIER("on|off", "the write barrier (default on)", CollectorKind.INCREMENTAL);

    private final String value;
    private final String meaning;
    private final @Nullable CollectorKind only;

    SimOption(String value, String meaning, @Nullable CollectorKind only) {
        this.value = value;
        this.meaning = meaning;
        this.only = only;
    }

    public String usage() {
        return SimSettings.nameOf(this) + "=" + value;
    }

    public String meaning() {
        return (only == null ? "" : SimSettings.nameOf(only) + ": ") + meaning;
    }

    /** The values that it takes, the default first. Empty if it takes a number or a size. */
    public List<String> choices() {
        return switch (this) {
            case WORKLOAD ->
                Arrays.stream(WorkloadKind.values()).map(SimSettings::nameOf).toList();
            case STEP ->
                Stream.of(StepSize.BATCH, StepSize.OBJECT, StepSize.PHASE, StepSize.COLLECTION)
                        .map(SimSettings::nameOf)
                        .toList();
            case CYCLES -> List.of("off", "on");
            case BARRIER -> List.of("on", "off");
            default -> List.of();
        };
    }

    public boolean appliesTo(CollectorKind collector) {
        return only == null || only == collector;
    }
}
