package org.heapspy.sim;

import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.Mutator;

/** Carries out a workload's loads, stores and allocations. */
final class WorkloadMutator implements Mutator {
    private final Simulation simulation;
    private final ProgramAccess access;
    private final Heap heap;

    WorkloadMutator(Simulation simulation) {
        this.simulation = simulation;
        access = new ProgramAccess(simulation);
        heap = simulation.heap();
    }

    @Override
    public void allocate(int root, int references, int dataBytes) {
        access.allocate(root, Heap.sizeFor(references, dataBytes), references);
        simulation.collector().afterWrite();
        simulation.allocationEnds();
    }

    @Override
    public boolean isNull(int root) {
        return heap.root(root) == Heap.NULL;
    }

    @Override
    public void clear(int root) {
        setRoot(root, Heap.NULL);
    }

    @Override
    public void copy(int root, int source) {
        setRoot(root, heap.root(source));
    }

    @Override
    public void load(int root, int owner, int slot) {
        setRoot(root, access.load(heap.root(owner), slot));
    }

    @Override
    public void store(int owner, int slot, int source) {
        access.store(heap.root(owner), slot, heap.root(source));
        simulation.collector().afterWrite();
    }

    private void setRoot(int root, int target) {
        access.storeRoot(root, target);
        simulation.collector().afterWrite();
    }
}
