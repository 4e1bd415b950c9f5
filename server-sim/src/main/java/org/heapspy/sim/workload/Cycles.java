package org.heapspy.sim.workload;

/** Structures replace one another, and one in three is a ring, whose objects still point to each other when it dies. */
final class Cycles implements Workload {
    private final StructureBuilder builder;

    Cycles(StructureBuilder builder) {
        this.builder = builder;
    }

    @Override
    public void advance() {
        int root = StructureBuilder.FIRST_FREE_ROOT + builder.random.nextInt(builder.structures());
        if (builder.random.nextInt(3) == 0) {
            builder.ring(root, builder.structureBytes());
        } else {
            builder.list(root, builder.structureBytes());
        }
    }
}
