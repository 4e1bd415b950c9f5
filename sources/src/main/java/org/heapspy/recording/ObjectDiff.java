package org.heapspy.recording;

import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/** Compares the objects of two frames, each in address order, so that only the changed objects need to be stored. */
final class ObjectDiff {
    /** Skips the old objects from {@code skippedFrom}, keeps the old ones that follow, and then adds new ones. */
    record Step(int skippedFrom, int keptFrom, int keptTo, int newFrom, int newTo) {}

    interface SameObject {
        boolean test(int object, int old);
    }

    private ObjectDiff() {}

    static void forEachStep(
            int size,
            IntToLongFunction address,
            int oldSize,
            IntToLongFunction oldAddress,
            SameObject same,
            Consumer<Step> each) {
        for (int object = 0, old = 0, skippedFrom = 0; object < size; ) {
            old = seek(oldAddress, old, oldSize, address.applyAsLong(object));
            int keptFrom = old;
            for (; object < size && old < oldSize && same.test(object, old); object++) {
                old++;
            }
            int keptTo = old;
            int newFrom = object;
            for (; object < size; object++) {
                old = seek(oldAddress, old, oldSize, address.applyAsLong(object));
                if (old < oldSize && same.test(object, old)) {
                    break;
                }
            }
            each.accept(new Step(skippedFrom, keptFrom, keptTo, newFrom, object));
            skippedFrom = keptTo;
        }
    }

    private static int seek(IntToLongFunction addresses, int from, int size, long address) {
        int object = from;
        while (object < size && addresses.applyAsLong(object) < address) {
            object++;
        }
        return object;
    }
}
