package org.heapspy.student;

/**
 * The heap, as a collector sees it. An object is identified by its address in bytes, which is a multiple of 16. Indexes
 * start at 0. Each mark, free, copy and move is a step in the window. A call that would harm a live object ends the
 * run, and shows that object.
 */
public interface Memory {
    /** The null reference. It is never the address of an object. */
    int NULL = 0;

    /** Returns the heap's first address. */
    int start();

    /** Returns the address just past the end of the heap. */
    int end();

    /** Returns the number of roots, including null ones. */
    int roots();

    /** Returns the object that a root points to, or {@link #NULL}. */
    int root(int index);

    /** Updates a root to its object's new address. */
    void setRoot(int index, int address);

    /** Returns the number of an object's reference fields, including null ones. */
    int fields(int object);

    /** Returns the object that a field points to, or {@link #NULL}. */
    int field(int object, int index);

    /** Updates a field to its target's new address. */
    void setField(int object, int index, int address);

    /** Returns an object's size in bytes. */
    int sizeOf(int object);

    /** Returns the first object at or after any address, or {@link #NULL}. */
    int nextObject(int from);

    /** Returns the lowest address with that many free bytes, or {@link #NULL}. */
    int firstHole(int bytes);

    /** Returns an object's mark bit. */
    boolean isMarked(int object);

    /** Sets or clears an object's mark bit. */
    void setMarked(int object, boolean marked);

    /** Returns the address to which an object has moved or will move, or {@link #NULL}. */
    int forwarding(int object);

    /** Sets the address to which an object will move. {@link #NULL} clears it. */
    void setForwarding(int object, int address);

    /**
     * Copies an object to space that holds no live object. The old copy remains, and forwards to the new one, until it
     * is freed or overwritten.
     */
    void copy(int object, int address);

    /** Moves an object to space that holds no other live object, and clears its forwarding address. */
    void move(int object, int address);

    /** Reclaims a dead object or an old copy. */
    void free(int object);

    /** Adds a step with your own caption. */
    void say(String caption);
}
