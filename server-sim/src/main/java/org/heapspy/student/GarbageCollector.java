package org.heapspy.student;

/**
 * A collector of your own. Write one public class that implements this and has a constructor without arguments, and run
 * it with {@code heapspy sim:MyCollector.java}.
 */
public interface GarbageCollector {
    /**
     * Finds room for a new object. If there is none, return {@link Memory#NULL}: {@link #collect} is then called, and
     * this method is tried again. Any garbage in the room that you return is freed.
     *
     * @param memory the heap
     * @param bytes the object's size, a multiple of 16
     * @return the address of the room
     */
    int allocate(Memory memory, int bytes);

    /**
     * Makes room. When it returns, every root and every field of a live object must point to where its object now is.
     *
     * @param memory the heap
     */
    void collect(Memory memory);

    /**
     * The write barrier, called after each of the program's stores.
     *
     * @param memory the heap
     * @param owner the object whose field was written, or {@link Memory#NULL} for a root
     * @param before what it pointed to
     * @param after what it points to now
     */
    default void written(Memory memory, int owner, int before, int after) {}
}
