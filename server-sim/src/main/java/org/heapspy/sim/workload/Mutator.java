package org.heapspy.sim.workload;

/** The operations of a simulated program. Objects may move, so each is identified by a root that holds it. */
public interface Mutator {
    /** Puts a new object in a root. */
    void allocate(int root, int references, int dataBytes);

    boolean isNull(int root);

    /** {@code root = null} */
    void clear(int root);

    /** {@code root = source} */
    void copy(int root, int source);

    /** {@code owner.slot = source} */
    void store(int owner, int slot, int source);

    /** {@code root = owner.slot} */
    void load(int root, int owner, int slot);
}
