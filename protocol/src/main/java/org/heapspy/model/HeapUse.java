package org.heapspy.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;

/** How full a heap is, as far as its streams tell. The figures are bytes only if {@code inBytes}. */
public record HeapUse(long used, long capacity, boolean inBytes) {
    /** Adds up, over the spaces, the stream that best stands for their use. Spaces measured in bytes count alone. */
    public static HeapUse of(List<Space> spaces) {
        boolean inBytes = spaces.stream().anyMatch(space -> gauge(space.layout(), true) >= 0);
        long used = 0;
        long capacity = 0;
        for (Space space : spaces) {
            int position = gauge(space.layout(), inBytes);
            if (position >= 0) {
                StreamLayout stream = space.layout().streams().get(position);
                StreamData data = space.streams().get(position);
                long[] summary = requireNonNullElse(data.summary(), new long[0]);
                used += summary.length > 0 ? summary[0] : sum(space, data);
                capacity += stream.isShare() && summary.length > 1 ? summary[1] : 0;
            }
        }
        return new HeapUse(used, capacity, inBytes);
    }

    private static int gauge(SpaceLayout space, boolean inBytes) {
        int first = -1;
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.streams().get(position);
            if (stream.isEnum() || stream.countsBytes() != inBytes) {
                continue;
            } else if (stream.name().toLowerCase(Locale.ROOT).startsWith("used")) {
                return position;
            }
            first = first < 0 ? position : first;
        }
        return first;
    }

    private static long sum(Space space, StreamData data) {
        long sum = 0;
        for (int tile = 0; tile < space.tiles() && data.has(tile); tile++) {
            sum += space.isUsed(tile) ? data.value(tile) : 0;
        }
        return sum;
    }
}
