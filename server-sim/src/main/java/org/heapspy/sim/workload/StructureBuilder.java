package org.heapspy.sim.workload;

import java.util.Random;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.HeapGeometry;

/** Makes the linked structures that workloads are built from, in sizes that suit the heap. */
final class StructureBuilder {
    /** The roots below this index are temporaries for the builder and the workloads. */
    static final int FIRST_FREE_ROOT = 8;

    static final int TEMPORARY = 2;
    static final int NEXT = 0;
    static final int SIDE = 1;

    private static final int NODE = 0;
    private static final int LEAF = 1;
    private static final int LAST = 3;
    private static final int SLOTS = 2;
    private static final int HEAP_BYTES_PER_STRUCTURE = 1024;
    private static final int MOST_STRUCTURES = 96;

    final Mutator mutator;
    final Random random;
    final HeapGeometry geometry;

    StructureBuilder(Mutator mutator, Random random, HeapGeometry geometry) {
        this.mutator = mutator;
        this.random = random;
        this.geometry = geometry;
    }

    /** How many structures a workload should hold in its roots. */
    int structures() {
        return (int) Math.min(MOST_STRUCTURES, geometry.heapBytes() / HEAP_BYTES_PER_STRUCTURE);
    }

    /** A random size for one structure, such that all of them together take about an eighth of the heap. */
    long structureBytes() {
        return 1 + (long) (geometry.heapBytes() * (0.25 + 1.5 * random.nextDouble()) / 8 / structures());
    }

    /** Builds a list of about this many bytes in a root, with a leaf on some nodes. Returns its actual size. */
    long list(int root, long bytes) {
        mutator.clear(root);
        long made = 0;
        while (made < bytes) {
            made += push(root);
            if (made < bytes && random.nextInt(3) == 0) {
                made += node(LEAF);
                mutator.store(root, SIDE, LEAF);
                mutator.clear(LEAF);
            }
        }
        return made;
    }

    /** Puts in a root a list whose last node points back to its first. */
    void ring(int root, long bytes) {
        mutator.clear(root);
        long made = push(root);
        mutator.copy(LAST, root);
        while (made < bytes) {
            made += push(root);
        }
        mutator.store(LAST, NEXT, root);
        mutator.clear(LAST);
    }

    /** Adds a node to the front of the list in a root, and returns its bytes. */
    int push(int root) {
        int bytes = node(NODE);
        mutator.store(NODE, NEXT, root);
        mutator.copy(root, NODE);
        mutator.clear(NODE);
        return bytes;
    }

    /** Puts one object with two references in a root, and returns its bytes. */
    int node(int root) {
        int data = random.nextInt(2 * geometry.typicalData());
        mutator.allocate(root, SLOTS, data);
        return Heap.sizeFor(SLOTS, data) * Heap.WORD_BYTES;
    }

    /** Makes objects that die at once, and returns their bytes. */
    long allocateGarbage(long bytes) {
        long made = list(TEMPORARY, bytes);
        mutator.clear(TEMPORARY);
        return made;
    }

    /** Replaces what a root holds by an object of plain data. */
    void buffer(int root, int bytes) {
        mutator.clear(root);
        mutator.allocate(root, 0, bytes);
    }
}
