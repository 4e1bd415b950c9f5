package org.heapspy.sim.workload;

import java.util.Random;

/** The workloads that can be named. */
public enum WorkloadKind {
    MIXED("most objects die young, and a few live long");

    private final String description;

    WorkloadKind(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    public Workload create(Mutator mutator, long seed, long heapBytes) {
        // Random's algorithm is specified, so a seed means the same on every JDK.
        var random = new Random(seed);
        return switch (this) {
            case MIXED -> new Mixed(mutator, random, heapBytes);
        };
    }
}
