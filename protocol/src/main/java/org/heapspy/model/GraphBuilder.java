package org.heapspy.model;

import java.util.function.DoubleConsumer;
import org.heapspy.column.Batches;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;

/** Indexes the references of a source's objects, on all cores. */
public final class GraphBuilder {
    /** What a source says of its references. Several threads ask at once. */
    public interface References {
        int count(int object);

        /** Gives each of an object's references to the slots, in order. */
        void write(int object, Slots slots);

        /** {@code count} is as before, and is given so that a name needs no file. */
        String name(int object, int reference, int count);

        /** The strength of those references of an object that are not strong. */
        default Strength weakness(int object, int reference) {
            return Strength.WEAK;
        }
    }

    /** A slot holds its target plus 1, negated if it is not strong. So null is 0, and an empty array is never written. */
    public static final class Slots {
        private final IntColumn targets;
        private long next;

        private Slots(IntColumn targets) {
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

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public static ObjectGraph build(ObjectList objects, References references, Roots roots, DoubleConsumer progress) {
        Columns index =
                objects.store().index("references", columns -> fill(columns, objects.size(), references, progress));
        return new ObjectGraph(objects, references, roots, index.longs(FIRST), index.ints(TARGETS));
    }

    private static void fill(Columns columns, int size, References references, DoubleConsumer progress) {
        LongColumn first = columns.newLongs(FIRST, size + 1L);
        Batches.inParallel(size, (from, to) -> {
            for (int object = from; object < to; object++) {
                first.set(object + 1, references.count(object));
            }
        });
        long total = 0;
        for (int object = 1; object <= size; object++) {
            total += first.get(object);
            first.set(object, total);
        }
        progress.accept(0.3);
        IntColumn targets = columns.newInts(TARGETS, total);
        Batches.inParallel(size, (from, to) -> {
            var slots = new Slots(targets);
            for (int object = from; object < to; object++) {
                slots.next = first.get(object);
                if (slots.next < first.get(object + 1)) {
                    references.write(object, slots);
                }
            }
        });
    }
}
