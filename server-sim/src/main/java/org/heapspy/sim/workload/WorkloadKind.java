package org.heapspy.sim.workload;

import java.util.Random;
import org.heapspy.sim.heap.HeapGeometry;

/** The workloads that a user can choose. */
public enum WorkloadKind {
    MIXED("Most objects die young, and a few live long"),
    FRAGMENT("Survivors are scattered among the dead, and then large buffers are requested"),
    CYCLES("One structure in three is a ring of references"),
    QUEUE("A linked queue, whose dead nodes still point to younger ones"),
    MIDLIFE("Many objects outlive one nursery collection, and die soon after"),
    LEAK("As mixed, with a list that only grows");

    private final String description;

    WorkloadKind(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    public Workload create(Mutator mutator, long seed, HeapGeometry geometry) {
        // Random's algorithm is specified, so a seed means the same on every JDK.
        var builder = new StructureBuilder(mutator, new Random(seed), geometry);
        return switch (this) {
            case MIXED -> new Mixed(builder);
            case FRAGMENT -> new Fragment(builder);
            case CYCLES -> new Cycles(builder);
            case QUEUE -> new LinkedQueue(builder);
            case MIDLIFE -> new Midlife(builder);
            case LEAK -> new Leak(builder);
        };
    }
}
