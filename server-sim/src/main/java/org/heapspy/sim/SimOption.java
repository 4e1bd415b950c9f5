package org.heapspy.sim;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.sim.collector.Barrier;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.workload.WorkloadKind;

/** The options of the simulator, as they are written after the collector's name. */
public enum SimOption {
    WORKLOAD("NAME", "the program to run (default mixed)"),
    SCRIPT("FILE", "a scenario to run in place of a workload"),
    SEED("N", "picks one of the workload's runs (default 1)"),
    HEAP("SIZE", "from 8k to 1g (default 8m); up to 32k, it opens as objects"),
    TILE("SIZE", "a power of two from 16 (default: about 2,048 tiles)"),
    STEP("HOW", "object, batch, phase or collection (default batch)"),
    SHOW("STREAM", "opens the window on the tiles of this stream, such as Age"),
    NURSERY("SIZE", "a size like 1m, between a 32nd and a quarter of the heap (default: an eighth)"),
    TENURE("N", "the age of promotion, from 1 to 15 (default 3)"),
    CYCLES("on|off", "a backup trace that finds dead cycles (default off)"),
    BARRIER(
            "KIND",
            "cards, remset or off; yuasa, dijkstra, steele or off; load, brooks, baker or off (default: the first)");

    private final String value;
    private final String meaning;

    SimOption(String value, String meaning) {
        this.value = value;
        this.meaning = meaning;
    }

    public String usage() {
        return SimSettings.nameOf(this) + "=" + value;
    }

    public String meaning() {
        List<String> only = CollectorKind.builtIn().stream()
                .filter(this::appliesTo)
                .map(SimSettings::nameOf)
                .toList();
        return (only.size() == CollectorKind.builtIn().size() ? "" : String.join("; ", only) + ": ") + meaning;
    }

    /** The values that it takes, the default first. Empty if it takes a number, a size or a file. */
    public List<String> choices(CollectorKind collector) {
        return switch (this) {
            case WORKLOAD ->
                Arrays.stream(WorkloadKind.values()).map(SimSettings::nameOf).toList();
            case STEP ->
                Stream.of(StepSize.BATCH, StepSize.OBJECT, StepSize.PHASE, StepSize.COLLECTION)
                        .map(SimSettings::nameOf)
                        .toList();
            case CYCLES -> List.of("off", "on");
            case BARRIER ->
                Barrier.of(collector).stream().map(SimSettings::nameOf).toList();
            default -> List.of();
        };
    }

    public boolean appliesTo(CollectorKind collector) {
        return switch (this) {
            case NURSERY -> collector == CollectorKind.GENERATIONAL;
            case TENURE -> collector == CollectorKind.GENERATIONAL || collector == CollectorKind.REGIONAL;
            case CYCLES -> collector == CollectorKind.REFCOUNT || collector == CollectorKind.DEFERRED_REFCOUNT;
            case BARRIER -> !Barrier.of(collector).isEmpty();
            default -> true;
        };
    }
}
