package org.heapspy.sim.workload;

import java.util.Random;
import org.heapspy.sim.heap.Heap;

/** Makes the linked structures that workloads are built from, in sizes that suit the heap. */
final class Builder {
    /** The roots below this one are the builder's and the workloads' scratch. */
    static final int FIRST_FREE_ROOT = 8;

    static final int NEXT = 0;
    static final int SIDE = 1;

    private static final int NODE = 0;
    private static final int LEAF = 1;
    private static final int NODE_OVERHEAD = Heap.HEADER_WORDS * Heap.WORD_BYTES;

    private final Mutator mutator;
    private final Random random;
    private final int typicalData;

    Builder(Mutator mutator, Random random, long heapBytes) {
        this.mutator = mutator;
        this.random = random;
        typicalData = (int) Math.max(16, Math.min(1024, heapBytes >> 15));
    }

    /** Puts in a root a list of about this many bytes, some of whose nodes have a leaf. */
    void list(int root, long bytes) {
        mutator.clear(root);
        for (long made = 0; made < bytes; ) {
            made += node(NODE);
            mutator.store(NODE, NEXT, root);
            mutator.copy(root, NODE);
            if (made < bytes && random.nextInt(3) == 0) {
                made += node(LEAF);
                mutator.store(root, SIDE, LEAF);
                mutator.clear(LEAF);
            }
        }
        mutator.clear(NODE);
    }

    /** Puts one object with two references in a root, and returns roughly its bytes. */
    int node(int root) {
        int data = random.nextInt(2 * typicalData);
        mutator.allocate(root, 2, data);
        return NODE_OVERHEAD + 2 * Heap.WORD_BYTES + data;
    }

    /** From a quarter of the typical amount to a little under twice it. */
    long about(long typical) {
        return 1 + (long) (typical * (0.25 + 1.5 * random.nextDouble()));
    }
}
