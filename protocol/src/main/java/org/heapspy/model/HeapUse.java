package org.heapspy.model;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How full a heap is, as far as its streams tell. The figures are bytes only if {@code inBytes}. */
public record HeapUse(long used, long capacity, boolean inBytes) {
    /** What the source says, or else what its streams show. */
    public static HeapUse of(Frame frame) {
        Readings known = frame.readings();
        return known.usedBytes() == Readings.UNKNOWN
                ? of(frame.spaces())
                : new HeapUse(known.usedBytes(), Math.max(0, known.capacityBytes()), true);
    }

    /** Adds up, over the spaces, the stream that best stands for their use. Spaces measured in bytes count alone. */
    private static HeapUse of(List<Space> spaces) {
        boolean inBytes =
                spaces.stream().anyMatch(space -> !gauges(space.layout(), true).isEmpty());
        long used = 0;
        long capacity = 0;
        for (Space space : spaces) {
            long total = 0;
            for (int position : gauges(space.layout(), inBytes)) {
                StreamData data = space.streams().get(position);
                long[] summary = requireNonNullElse(data.summary(), new long[0]);
                used += summary.length > 0 ? summary[0] : sum(space, data);
                total = Math.max(total, space.layout().streams().get(position).hasTotalIn(summary) ? summary[1] : 0);
            }
            capacity += total;
        }
        return new HeapUse(used, capacity, inBytes);
    }

    /** The stream named "Used", or else its parts, such as MMTk's "Scalar Used" and "Array Used", or else the first. */
    private static List<Integer> gauges(SpaceLayout space, boolean inBytes) {
        List<Integer> candidates = new ArrayList<>();
        List<Integer> parts = new ArrayList<>();
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.streams().get(position);
            String name = stream.name().toLowerCase(Locale.ROOT);
            if (stream.isEnum() || stream.countsBytes() != inBytes) {
                continue;
            } else if (name.startsWith("used")) {
                return List.of(position);
            }
            (name.contains(" used") ? parts : candidates).add(position);
        }
        return parts.isEmpty() ? candidates.subList(0, Math.min(1, candidates.size())) : parts;
    }

    private static long sum(Space space, StreamData data) {
        long sum = 0;
        for (int tile = 0; tile < space.tiles() && data.has(tile); tile++) {
            sum += space.isUsed(tile) ? data.value(tile) : 0;
        }
        return sum;
    }
}
