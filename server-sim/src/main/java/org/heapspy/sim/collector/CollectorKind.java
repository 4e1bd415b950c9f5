package org.heapspy.sim.collector;

import org.heapspy.sim.heap.Heap;

/** The collectors that can be named. */
public enum CollectorKind {
    SEMISPACE("Cheney's copying collector: fills one half, then copies the survivors to the other");

    private final String description;

    CollectorKind(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    public Collector create(Heap heap, Observer observer) {
        return switch (this) {
            case SEMISPACE -> new Semispace(heap, observer);
        };
    }
}
