package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** A collection that holds its own entries. Its methods take an instance of the one class that it was made for. */
abstract non-sealed class Structure implements Layout {
    abstract void forEach(int collection, EntryVisitor visitor);

    long size(int collection) {
        long[] entries = {0};
        forEach(collection, (key, value) -> ++entries[0] > 0);
        return entries[0];
    }

    int backingArray(int collection) {
        return NONE;
    }

    void forEach(int collection, Window window, EntryVisitor visitor) {
        if (!window.isReversed()) {
            forEachWithin(collection, window, visitor);
            return;
        }
        var entries = new IntStack();
        forEachWithin(collection, window, (key, value) -> {
            entries.push(value);
            entries.push(key);
            return true;
        });
        boolean more = true;
        while (more && !entries.isEmpty()) {
            more = visitor.entry(entries.pop(), entries.pop());
        }
    }

    static boolean isPossible(long count, long most) {
        return count >= 0 && count <= most;
    }

    /** Some collections store a sentinel object in place of null. */
    static int unmasked(int object, int nullConstant) {
        return object == nullConstant ? NONE : object;
    }

    private void forEachWithin(int collection, Window window, EntryVisitor visitor) {
        if (window.isWhole()) {
            forEach(collection, visitor);
            return;
        }
        long[] position = {-window.first()};
        forEach(collection, (key, value) -> {
            long at = position[0]++;
            return at < 0 || (at < window.count() && visitor.entry(key, value));
        });
    }
}
