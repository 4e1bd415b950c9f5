package org.heapspy.sim.workload;

/** A short queue in which each node points to the next younger node, even after it has been dequeued. */
final class LinkedQueue implements Workload {
    private static final int HEAD = StructureBuilder.FIRST_FREE_ROOT;
    private static final int TAIL = HEAD + 1;
    private static final int HEAP_PER_QUEUE = 128;

    private final StructureBuilder builder;
    private final Mutator mutator;
    private long length;

    LinkedQueue(StructureBuilder builder) {
        this.builder = builder;
        mutator = builder.mutator;
    }

    @Override
    public void advance() {
        int bytes = builder.node(StructureBuilder.TEMPORARY);
        if (mutator.isNull(TAIL)) {
            mutator.copy(HEAD, StructureBuilder.TEMPORARY);
        } else {
            mutator.store(TAIL, StructureBuilder.NEXT, StructureBuilder.TEMPORARY);
        }
        mutator.copy(TAIL, StructureBuilder.TEMPORARY);
        if (length < builder.geometry.heapBytes() / HEAP_PER_QUEUE) {
            length += bytes;
        } else {
            mutator.load(HEAD, HEAD, StructureBuilder.NEXT);
        }
        builder.allocateGarbage(1);
    }
}
