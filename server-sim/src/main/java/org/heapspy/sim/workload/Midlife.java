package org.heapspy.sim.workload;

/** A quarter of what is allocated lives for about as long as it takes to allocate an eighth of the heap, then dies. */
final class Midlife implements Workload {
    private static final int LIFETIMES_PER_HEAP = 8;
    private static final int DYING_PER_KEPT = 3;
    private static final int LISTS = 8;

    private final StructureBuilder builder;
    private long allocated;
    private int list;

    Midlife(StructureBuilder builder) {
        this.builder = builder;
    }

    @Override
    public void advance() {
        int due = (int) (allocated * LIFETIMES_PER_HEAP * LISTS / builder.geometry.heapBytes() % LISTS);
        while (list != due) {
            list = (list + 1) % LISTS;
            builder.mutator.clear(StructureBuilder.FIRST_FREE_ROOT + list);
        }
        int kept = builder.push(StructureBuilder.FIRST_FREE_ROOT + list);
        allocated += kept + builder.allocateGarbage((long) kept * DYING_PER_KEPT);
    }
}
