package org.heapspy.model;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How full a heap is, as far as its streams tell. A figure is {@link Readings#UNKNOWN} unless every measured space
 * supplies it. The figures are bytes only if {@code inBytes}.
 */
public record HeapUse(long used, long capacity, boolean inBytes) {
    /** Uses the frame's readings if it has them, and otherwise its streams. */
    public static HeapUse of(Frame frame) {
        Readings known = frame.readings();
        return known.usedBytes() == Readings.UNKNOWN
                ? of(frame.spaces())
                : new HeapUse(known.usedBytes(), known.capacityBytes(), true);
    }

    /** Sums each space's usage stream. If any spaces are measured in bytes, the others are left out. */
    private static HeapUse of(List<Space> spaces) {
        boolean inBytes = spaces.stream()
                .anyMatch(space -> !usageStreams(space.layout(), true).isEmpty());
        List<HeapUse> parts = spaces.stream()
                .filter(space -> !usageStreams(space.layout(), inBytes).isEmpty())
                .map(space -> of(space, inBytes))
                .toList();
        return parts.stream()
                .reduce((a, b) -> new HeapUse(plus(a.used, b.used), plus(a.capacity, b.capacity), inBytes))
                .orElse(new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, inBytes));
    }

    private static HeapUse of(Space space, boolean inBytes) {
        long used = 0;
        long capacity = space.tiles() == 0 ? 0 : Readings.UNKNOWN;
        for (int position : usageStreams(space.layout(), inBytes)) {
            StreamData data = space.streams().get(position);
            long[] summary = requireNonNullElse(data.summary(), new long[0]);
            used = plus(used, summary.length > 0 ? summary[0] : sum(space, data));
            if (space.layout().streams().get(position).hasTotalIn(summary)) {
                capacity = Math.max(capacity, summary[1]);
            }
        }
        return new HeapUse(used, capacity, inBytes);
    }

    private static long plus(long a, long b) {
        // A server's 32-bit summary of a large heap may have wrapped round.
        return a < 0 || b < 0 ? Readings.UNKNOWN : a + b;
    }

    /** The stream named "Used", or else its parts, such as MMTk's "Scalar Used" and "Array Used", or else the first. */
    private static List<Integer> usageStreams(SpaceLayout space, boolean inBytes) {
        List<Integer> candidates = new ArrayList<>();
        List<Integer> parts = new ArrayList<>();
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.streams().get(position);
            String name = stream.name().toLowerCase(Locale.ROOT);
            if (stream.isEnum() || !stream.hasSum() || stream.countsBytes() != inBytes) {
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
        for (int tile = 0; tile < space.tiles(); tile++) {
            if (space.isUsed(tile)) {
                if (!data.has(tile)) {
                    return Readings.UNKNOWN;
                }
                sum += data.value(tile);
            }
        }
        return sum;
    }
}
