package org.heapspy.column;

/** A bit for each object. It is small enough for the processor's cache, where an {@code int} for each is not. */
public record Bits(IntColumn words) {
    public static Bits scratch(ColumnStore store, int size) {
        return new Bits(store.ints(wordsFor(size)));
    }

    public static int wordsFor(int size) {
        return size / Integer.SIZE + 1;
    }

    public boolean get(int bit) {
        return (words.get(bit >> 5) & (1 << bit)) != 0;
    }

    public void set(int bit) {
        words.set(bit >> 5, words.get(bit >> 5) | (1 << bit));
    }
}
