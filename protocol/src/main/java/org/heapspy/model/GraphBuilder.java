package org.heapspy.model;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.heapspy.column.Batches;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;

/** Indexes the references of a source's objects, on all cores. */
public final class GraphBuilder {
    /** The source's view of its objects' references. Must be thread-safe. */
    public interface References {
        int count(int object);

        /** Adds an object's references to the slots in order, exactly {@link #count} of them. */
        void write(int object, Slots slots);

        /** {@code count} is the result of {@link #count}, passed in so that naming needs no file access. */
        String name(int object, int reference, int count);

        /** The strength of a reference that was written as not strong. */
        default Strength weakness(int object, int reference) {
            return Strength.WEAK;
        }
    }

    /** A slot holds its target plus 1, negated unless strong. Null is 0, so an array of nulls needs no writes. */
    public static final class Slots {
        private final IntColumn targets;
        private long next;

        private Slots(IntColumn targets, long next) {
            this.next = next;
            this.targets = targets;
        }

        public void add(int target) {
            add(target, true);
        }

        public void add(int target, boolean strong) {
            if (target != ObjectGraph.NONE) {
                targets.set(next, strong ? target + 1 : -target - 1);
            }
            next++;
        }
    }

    private static final String FIRST = "first";
    private static final String TARGETS = "targets";

    private GraphBuilder() {}

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the build by throwing. */
    public static ObjectGraph build(ObjectList objects, References references, Roots roots, DoubleConsumer progress) {
        Columns index =
                objects.store().index("references", columns -> fill(columns, objects.size(), references, progress));
        return new ObjectGraph(objects, references, roots, index.longs(FIRST), index.ints(TARGETS));
    }

    private static void fill(Columns columns, int size, References references, DoubleConsumer progress) {
        long[] starts = new long[Batches.countFor(size) + 1];
        Batches.inParallel(size, (from, to) -> starts[Batches.numberOf(from) + 1] = count(references, from, to));
        Arrays.parallelPrefix(starts, Long::sum);
        long total = starts[starts.length - 1];
        progress.accept(0.3);
        Supplier<IntColumn> cleared = Batches.start(() -> columns.newInts(TARGETS, total));
        LongColumn first = columns.newLongs(FIRST, size + 1L, LongColumn.Range.upTo(total));
        IntColumn targets = cleared.get();
        Batches.inParallel(size, (from, to) -> {
            var slots = new Slots(targets, starts[Batches.numberOf(from)]);
            for (int object = from; object < to; object++) {
                first.set(object, slots.next);
                references.write(object, slots);
            }
        });
        first.set(size, total);
    }

    private static long count(References references, int from, int to) {
        long count = 0;
        for (int object = from; object < to; object++) {
            count += references.count(object);
        }
        return count;
    }
}
