package org.heapspy.sim.workload;

/** A short queue in which each node points to the next younger one, and still does after it has been taken off. */
final class LinkedQueue implements Workload {
    private static final int HEAD = Builder.FIRST_FREE_ROOT;
    private static final int TAIL = HEAD + 1;
    private static final int HEAP_PER_QUEUE = 128;

    private final Builder builder;
    private final Mutator mutator;
    private long length;

    LinkedQueue(Builder builder) {
        this.builder = builder;
        mutator = builder.mutator;
    }

    @Override
    public void advance() {
        int bytes = builder.node(Builder.TEMPORARY);
        if (mutator.isNull(TAIL)) {
            mutator.copy(HEAD, Builder.TEMPORARY);
        } else {
            mutator.store(TAIL, Builder.NEXT, Builder.TEMPORARY);
        }
        mutator.copy(TAIL, Builder.TEMPORARY);
        if (length < builder.grain.heapBytes() / HEAP_PER_QUEUE) {
            length += bytes;
        } else {
            mutator.load(HEAD, HEAD, Builder.NEXT);
        }
        builder.litter(1);
    }
}
