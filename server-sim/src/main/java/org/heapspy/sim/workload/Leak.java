package org.heapspy.sim.workload;

import org.heapspy.sim.heap.Heap;

/** The mixed workload, plus a list that only grows. The list is reachable, so no collector can free it. */
final class Leak implements Workload {
    private static final int FORGOTTEN = Heap.ROOTS - 1;

    private final StructureBuilder builder;
    private final Mixed rest;
    private long owedBytes;

    Leak(StructureBuilder builder) {
        this.builder = builder;
        rest = new Mixed(builder);
    }

    @Override
    public void advance() {
        rest.advance();
        owedBytes += builder.structureBytes() / 4;
        while (owedBytes > 0) {
            owedBytes -= builder.push(FORGOTTEN);
        }
    }
}
