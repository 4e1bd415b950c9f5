package org.heapspy.student;

/**
 * The heap, as a collector sees it. An object is its address, in bytes and a multiple of 16. Marking, freeing, copying
 * and moving are each a step in the window. A call that would harm a live object ends the run, and shows that object.
 */
public interface Memory {
    /** The null reference. No object lies there. */
    int NULL = 0;

    /**
     * Gives the start of the heap.
     *
     * @return its first address
     */
    int start();

    /**
     * Gives the end of the heap.
     *
     * @return the address after its last
     */
    int end();

    /**
     * Counts the roots.
     *
     * @return how many there are, null ones included
     */
    int roots();

    /**
     * Reads a root.
     *
     * @param index from 0
     * @return an object or {@link #NULL}
     */
    int root(int index);

    /**
     * Points a root to where its object has gone.
     *
     * @param index from 0
     * @param address the new one
     */
    void setRoot(int index, int address);

    /**
     * Counts an object's references.
     *
     * @param object its address
     * @return how many it has, null ones included
     */
    int fields(int object);

    /**
     * Reads a reference.
     *
     * @param object its address
     * @param index from 0
     * @return an object or {@link #NULL}
     */
    int field(int object, int index);

    /**
     * Points a reference to where its object has gone.
     *
     * @param object its address
     * @param index from 0
     * @param address the new one
     */
    void setField(int object, int index, int address);

    /**
     * Measures an object.
     *
     * @param object its address
     * @return its bytes
     */
    int sizeOf(int object);

    /**
     * Walks the heap.
     *
     * @param from any address
     * @return the first object at or after it, or {@link #NULL}
     */
    int nextObject(int from);

    /**
     * Looks for room where no object lies.
     *
     * @param bytes the size that is wanted
     * @return the lowest address with that much, or {@link #NULL}
     */
    int firstHole(int bytes);

    /**
     * Reads the mark bit.
     *
     * @param object its address
     * @return whether it is set
     */
    boolean isMarked(int object);

    /**
     * Sets or clears the mark bit.
     *
     * @param object its address
     * @param marked its new value
     */
    void setMarked(int object, boolean marked);

    /**
     * Reads the forwarding address.
     *
     * @param object its address
     * @return where it has gone or is to go, or {@link #NULL}
     */
    int forwarding(int object);

    /**
     * Notes where an object is to go.
     *
     * @param object its address
     * @param address the new one, or {@link #NULL}
     */
    void setForwarding(int object, int address);

    /**
     * Copies an object. The old copy stays until it is freed or overwritten, and forwards to the new one.
     *
     * @param object its address
     * @param address where no live object lies
     */
    void copy(int object, int address);

    /**
     * Moves an object, and clears its forwarding address.
     *
     * @param object its address
     * @param address where no other live object lies
     */
    void move(int object, int address);

    /**
     * Reclaims garbage, or an old copy.
     *
     * @param object its address
     */
    void free(int object);

    /**
     * Makes a step with a caption of your own.
     *
     * @param caption what has just happened
     */
    void say(String caption);
}
