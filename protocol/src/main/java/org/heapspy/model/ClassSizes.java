package org.heapspy.model;

import java.util.stream.IntStream;

/** The instances and the bytes of each class of a heap. */
public final class ClassSizes {
    private final long[] figures;

    public ClassSizes(ObjectList objects) {
        figures = objects.store().figures("class-sizes", () -> {
            long[] sums = new long[2 * objects.classes().size()];
            for (int object = 0; object < objects.size(); object++) {
                sums[2 * objects.classOf(object)]++;
                sums[2 * objects.classOf(object) + 1] += objects.bytes(object);
            }
            return sums;
        });
    }

    public long instances(int type) {
        return figures[2 * type];
    }

    public long bytes(int type) {
        return figures[2 * type + 1];
    }

    public long allBytes() {
        return IntStream.range(0, figures.length / 2).mapToLong(this::bytes).sum();
    }
}
