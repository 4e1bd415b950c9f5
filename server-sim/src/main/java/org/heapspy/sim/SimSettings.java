package org.heapspy.sim;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.heapspy.model.Bytes;
import org.heapspy.model.RunTraits;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.collector.Tuning;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.WorkloadKind;

/** What to simulate. The same settings give the same run, times included. */
public record SimSettings(
        CollectorKind collector,
        WorkloadKind workload,
        long seed,
        long heapBytes,
        int tileBytes,
        StepSize stride,
        Tuning tuning) {
    public static final String PREFIX = "sim:";

    public static final CollectorKind DEMO = CollectorKind.GENERATIONAL;

    static final RunTraits TRAITS =
            RunTraits.of(RunTraits.Origin.SIMULATOR).openingWith(new RunTraits.OpeningView("State", "Used"));

    private static final long MIN_HEAP = 8 << 10;
    private static final long DEFAULT_HEAP = 8 << 20;
    private static final long MAX_HEAP = 1 << 30;
    private static final int MIN_TILE = 16;
    private static final int DEFAULT_TILES = 2048;
    private static final int MIN_TILES = 32;
    private static final int MAX_TILES = 1 << 21;

    /** Reads {@code sim:COLLECTOR[,option=value]...}. The message of a refusal gives the valid choices. */
    public static SimSettings parse(String text) {
        List<String> parts = List.of(text.substring(PREFIX.length()).split(",", -1));
        String name = parts.get(0).strip();
        CollectorKind collector = name.isEmpty() ? DEMO : OptionText.choice(CollectorKind.values(), "collector", name);
        var options = new OptionText(collector, parts.subList(1, parts.size()));
        long asked = options.size(SimOption.HEAP, DEFAULT_HEAP, MIN_HEAP, MAX_HEAP);
        // So that the heap can be halved on a tile's edge, and the tile size has no say in the run.
        long heap = asked - asked % Long.highestOneBit(asked / DEFAULT_TILES * 8);
        return new SimSettings(
                collector,
                options.choice(SimOption.WORKLOAD, WorkloadKind.MIXED),
                options.number(SimOption.SEED, 1, Long.MIN_VALUE, Long.MAX_VALUE),
                heap,
                tile(options, heap),
                options.choice(SimOption.STEP, StepSize.BATCH),
                new Tuning(
                        options.size(SimOption.NURSERY, heap / 8, heap / 32, heap / 4),
                        (int) options.number(SimOption.TENURE, 3, 1, Heap.MAX_AGE),
                        options.isOn(SimOption.CYCLES, false),
                        options.isOn(SimOption.BARRIER, true)));
    }

    /** How a collector, a workload or an option is written. */
    public static String nameOf(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Collector", nameOf(collector));
        facts.put("Workload", nameOf(workload));
        facts.put("Seed", Long.toString(seed));
        facts.put("Heap", Bytes.text(heapBytes));
        facts.put("Tile", Bytes.text(tileBytes));
        switch (collector) {
            case GENERATIONAL -> {
                facts.put("Nursery", Bytes.text(tuning.nurseryBytes()));
                facts.put("Tenuring age", Integer.toString(tuning.tenure()));
            }
            case REFCOUNT -> facts.put("Backup trace", tuning.cycles() ? "on" : "off");
            case INCREMENTAL -> facts.put("Barrier", tuning.barrier() ? "on" : "off");
            default -> {}
        }

        return facts;
    }

    private static int tile(OptionText options, long heap) {
        long tile = options.size(
                SimOption.TILE,
                Math.max(MIN_TILE, Long.highestOneBit(heap / DEFAULT_TILES)),
                Math.max(MIN_TILE, Long.highestOneBit(heap / MAX_TILES)),
                Long.highestOneBit(heap / MIN_TILES));
        if (Long.bitCount(tile) != 1) {
            throw options.invalidOption(SimOption.TILE, "a power of two, such as " + Long.highestOneBit(tile));
        }
        return (int) tile;
    }
}
