package org.heapspy.sim.workload;

/**
 * One object in five lives long, which leaves small holes all over the heap. Later the workload requests large buffers.
 */
final class Fragment implements Workload {
    private static final int LISTS = 15;
    private static final int BUFFER = StructureBuilder.FIRST_FREE_ROOT + LISTS;
    private static final int DYING_PER_KEPT = 4;
    private static final int LEAST_BUFFER_BYTES = 512;

    private final StructureBuilder builder;
    private final long heapBytes;
    private long allocated;
    private long nextBuffer;
    private int list;

    Fragment(StructureBuilder builder) {
        this.builder = builder;
        heapBytes = builder.geometry.heapBytes();
        nextBuffer = heapBytes * 13 / 10;
    }

    @Override
    public void advance() {
        int due = (int) (allocated * 10 / heapBytes % LISTS);
        if (due != list) {
            list = due;
            builder.mutator.clear(StructureBuilder.FIRST_FREE_ROOT + list);
        }
        allocated += builder.push(StructureBuilder.FIRST_FREE_ROOT + list);
        for (int dying = 0; dying < DYING_PER_KEPT; dying++) {
            allocated += builder.allocateGarbage(1);
        }
        if (allocated >= nextBuffer) {
            nextBuffer += heapBytes / 4;
            builder.buffer(BUFFER, (int) Math.max(LEAST_BUFFER_BYTES, heapBytes / 64));
        }
    }
}
