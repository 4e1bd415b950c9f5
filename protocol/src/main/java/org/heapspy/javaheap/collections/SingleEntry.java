package org.heapspy.javaheap.collections;

/** A map with its one key and value in fields. */
final class SingleEntry extends Structure {
    private final Field key;
    private final Field value;

    SingleEntry(Field key, Field value) {
        this.key = key;
        this.value = value;
    }

    @Override
    void forEach(int collection, EntryVisitor visitor) {
        visitor.entry(key.target(collection), value.target(collection));
    }
}
