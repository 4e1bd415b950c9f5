package org.heapspy.student;

/**
 * A collector of your own. Write one public class that implements this and has a constructor without arguments, and run
 * it with {@code heapspy sim:MyCollector.java}.
 */
public interface GarbageCollector {
    /**
     * Returns the address for a new object, whose size is a multiple of 16. Any garbage at that address is freed. If
     * there is no room, return {@link Memory#NULL}: heapspy then calls {@link #collect} and tries once more.
     */
    int allocate(Memory memory, int bytes);

    /** Frees all garbage. Every root and every field of a live object must then hold its target's current address. */
    void collect(Memory memory);

    /**
     * The write barrier, called after each of the program's stores.
     *
     * @param owner the object whose field was written, or {@link Memory#NULL} for a root
     * @param before the old value
     * @param after the new value
     */
    default void written(Memory memory, int owner, int before, int after) {}
}
