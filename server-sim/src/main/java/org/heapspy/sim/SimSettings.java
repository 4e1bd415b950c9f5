package org.heapspy.sim;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.heapspy.model.Bytes;
import org.heapspy.model.Run;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.workload.WorkloadKind;

/** What to simulate. The same settings give the same run, times included. */
public record SimSettings(CollectorKind collector, WorkloadKind workload, long seed, long heapBytes, int tileBytes) {
    public static final String PREFIX = "sim:";
    /** Each option as it is written, and what it means. */
    public static final List<Map.Entry<String, String>> OPTIONS = List.of(
            Map.entry("workload=NAME", "the program to run (default mixed)"),
            Map.entry("seed=N", "picks one of the workload's runs (default 1)"),
            Map.entry("heap=SIZE", "from 32k to 1g (default 8m)"),
            Map.entry("tile=SIZE", "a power of two from 16 (default: so that there are about 2,048 tiles)"));

    private static final long MIN_HEAP = 32 << 10;
    private static final long MAX_HEAP = 1 << 30;
    private static final int MIN_TILE = 16;
    private static final int DEFAULT_TILES = 2048;
    private static final int MIN_TILES = 32;
    private static final int MAX_TILES = 1 << 21;

    /** Reads {@code sim:COLLECTOR[,option=value]...}. The message of a refusal gives the valid choices. */
    public static SimSettings parse(String text) {
        String[] parts = text.substring(PREFIX.length()).split(",", -1);
        CollectorKind collector = choice(CollectorKind.values(), "collector", parts[0].strip());
        Map<String, String> options = new HashMap<>();
        for (String part : Arrays.asList(parts).subList(1, parts.length)) {
            String[] pair = part.strip().split("=", 2);
            if (pair.length < 2
                    || OPTIONS.stream().noneMatch(option -> option.getKey().startsWith(pair[0] + "="))) {
                throw new IllegalArgumentException("'" + part + "' is not an option of the simulator. Choose from: "
                        + OPTIONS.stream().map(Map.Entry::getKey).collect(Collectors.joining(", ")) + ".");
            }
            options.put(pair[0], pair[1]);
        }
        long heap = size("heap", options.getOrDefault("heap", "8m"), MIN_HEAP, MAX_HEAP);
        long smallestTile = Math.max(MIN_TILE, Long.highestOneBit(heap / MAX_TILES));
        String defaultTile = Long.toString(Long.highestOneBit(heap / DEFAULT_TILES));
        long tile = size(
                "tile", options.getOrDefault("tile", defaultTile), smallestTile, Long.highestOneBit(heap / MIN_TILES));
        if (Long.bitCount(tile) != 1) {
            throw new IllegalArgumentException(
                    "tile must be a power of two, such as " + Long.highestOneBit(tile) + ".");
        }
        WorkloadKind workload = choice(WorkloadKind.values(), "workload", options.getOrDefault("workload", "mixed"));
        // Whole pairs of tiles, so that the heap can be halved on a tile's edge.
        return new SimSettings(
                collector, workload, seed(options.getOrDefault("seed", "1")), heap - heap % (2 * tile), (int) tile);
    }

    /** How a collector or a workload is written. */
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
        facts.put(Run.OPENING_VIEW, "Live, filled by Used");
        return facts;
    }

    private static <E extends Enum<E>> E choice(E[] kinds, String what, String name) {
        return Arrays.stream(kinds)
                .filter(kind -> nameOf(kind).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no " + what + " '" + name + "'. Choose from: "
                        + Arrays.stream(kinds).map(SimSettings::nameOf).collect(Collectors.joining(", ")) + "."));
    }

    private static long size(String option, String text, long least, long most) {
        long bytes = Bytes.parse(text).orElse(-1);
        if (bytes < least || bytes > most) {
            throw new IllegalArgumentException(option + " must be a size from " + Bytes.text(least) + " to "
                    + Bytes.text(most) + ", written like 64k or 16m, not '" + text + "'.");
        }
        return bytes;
    }

    private static long seed(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("seed must be a whole number, not '" + text + "'.", e);
        }
    }
}
