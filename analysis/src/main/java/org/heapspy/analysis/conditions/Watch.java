package org.heapspy.analysis.conditions;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.ObjectList;
import org.heapspy.model.RuntimeHeap;

/** A root, a field or an object, whose changes can be searched for and stopped at. An object is named by its identity. */
public sealed interface Watch {
    /** A hash that changes whenever the watched item does. */
    long readingIn(RuntimeHeap heap);

    boolean isIn(RuntimeHeap heap);

    /** The text of the watch inside a condition's {@code changes}. */
    String written();

    record OfRoot(String name) implements Watch {
        @Override
        public long readingIn(RuntimeHeap heap) {
            // A runtime may leave out a root that is null.
            return heap.roots().stream()
                    .filter(root -> root.name().equals(name) && root.target() != 0)
                    .mapToLong(RuntimeHeap.RootPointer::target)
                    .reduce(1, Transition::mix);
        }

        @Override
        public boolean isIn(RuntimeHeap heap) {
            return heap.roots().stream().anyMatch(root -> root.name().equals(name));
        }

        @Override
        public String written() {
            return "root(\"" + name + "\")";
        }
    }

    /** It changes when it points to another address, and not when only its own object moves. */
    record OfField(long identity, String name) implements Watch {
        @Override
        public long readingIn(RuntimeHeap heap) {
            int object = heap.find(identity);
            return object == ObjectList.NONE
                    ? 0
                    : slotsIn(heap, object)
                            .mapToLong(heap::pointer)
                            .filter(target -> target != 0)
                            .reduce(1, Transition::mix);
        }

        @Override
        public boolean isIn(RuntimeHeap heap) {
            return slotsIn(heap, heap.find(identity)).findAny().isPresent();
        }

        private IntStream slotsIn(RuntimeHeap heap, int object) {
            return object == ObjectList.NONE
                    ? IntStream.empty()
                    : IntStream.range(heap.firstSlot(object), heap.firstSlot(object + 1))
                            .filter(slot -> heap.fieldName(slot).equals(name));
        }

        @Override
        public String written() {
            return "field(" + identity + ", \"" + name + "\")";
        }
    }

    /** It changes when it is made, moved, marked or freed, and when any of its fields does. */
    record OfObject(long identity) implements Watch {
        @Override
        public long readingIn(RuntimeHeap heap) {
            int object = heap.find(identity);
            return object == ObjectList.NONE
                    ? 0
                    : LongStream.concat(
                                    LongStream.of(
                                            heap.address(object),
                                            heap.bytes(object),
                                            heap.header(object).colour().ordinal()),
                                    IntStream.range(heap.firstSlot(object), heap.firstSlot(object + 1))
                                            .mapToLong(heap::pointer))
                            .reduce(1, Transition::mix);
        }

        @Override
        public boolean isIn(RuntimeHeap heap) {
            return heap.find(identity) != ObjectList.NONE;
        }

        @Override
        public String written() {
            return "object(" + identity + ")";
        }
    }
}
