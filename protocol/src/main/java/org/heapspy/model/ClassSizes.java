package org.heapspy.model;

import java.util.stream.IntStream;
import org.heapspy.column.Batches;

/** The instances and the bytes of each class of a heap. */
public final class ClassSizes {
    private final long[] figures;

    public ClassSizes(ObjectList objects) {
        figures = objects.store()
                .figures(
                        "class-sizes",
                        () -> Batches.sums(objects.size(), 2 * objects.classes().size(), (sums, from, to) -> {
                            for (int object = from; object < to; object++) {
                                sums[2 * objects.classOf(object)]++;
                                sums[2 * objects.classOf(object) + 1] += objects.bytes(object);
                            }
                        }));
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
