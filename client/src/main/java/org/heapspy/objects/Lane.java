package org.heapspy.objects;

import java.util.List;
import org.heapspy.model.CollectorState;
import org.heapspy.timeline.Span;

/** One row of a picture of memory. It maps {@code addresses} to {@code xs}, interpolating linearly between them. */
record Lane(CollectorState.Area area, List<Long> addresses, List<Double> xs) {
    static Lane toScale(CollectorState.Area area, long start, long end, double perByte) {
        return new Lane(area, List.of(start, end), List.of(0.0, (end - start) * perByte));
    }

    long start() {
        return addresses.get(0);
    }

    long end() {
        return addresses.get(addresses.size() - 1);
    }

    boolean overlaps(long from, long bytes) {
        return from < end() && from + bytes > start();
    }

    /** An address outside the lane is at its nearer end. */
    double x(long address) {
        long within = Math.max(start(), Math.min(end(), address));
        int next = new Span(1, addresses.size() - 1).firstWhere(at -> addresses.get(at) >= within);
        double share = (double) (within - addresses.get(next - 1))
                / Math.max(1, addresses.get(next) - addresses.get(next - 1));
        return xs.get(next - 1) + share * (xs.get(next) - xs.get(next - 1));
    }
}
