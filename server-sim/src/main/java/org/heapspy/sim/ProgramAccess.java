package org.heapspy.sim;

import org.heapspy.model.FieldKind;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CodePoint;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.heap.Heap;

/** The program's loads and stores, each through the collector's barriers. */
final class ProgramAccess {
    private final Simulation simulation;
    private final Heap heap;
    private final Collector collector;

    ProgramAccess(Simulation simulation) {
        this.simulation = simulation;
        heap = simulation.heap();
        collector = simulation.collector();
    }

    /** Puts a new object in a root. */
    void allocate(int root, int size, int references) {
        storeRoot(root, simulation.allocate(size, references));
    }

    void storeRoot(int root, int target) {
        int overwritten = heap.root(root);
        heap.storeRoot(root, target);
        simulation.programWrote();
        collector.written(Heap.NULL, overwritten, target);
    }

    void store(int object, int slot, int pointer) {
        int owner = collector.forWriting(object);
        int target = pointer == Heap.NULL ? Heap.NULL : collector.forWriting(pointer);
        int overwritten = heap.reference(owner, slot);
        heap.store(owner, slot, target);
        simulation.programWrote();
        noteWrite(owner, slot);
        FieldKind kind = heap.fieldKind(owner, slot);
        if (heap.isOldCopy(owner)) {
            simulation.notes().point = CodePoint.WRITE;
            throw RunEndedException.twoCopies(heap, owner, slot, true);
        } else if (kind == FieldKind.STRONG || (kind == FieldKind.VALUE && collector.countsReferences())) {
            collector.written(owner, overwritten, target);
        }
        if (kind == FieldKind.VALUE && overwritten != Heap.NULL) {
            // The program may have stored the old value elsewhere, where snapshot marking would now miss it.
            collector.revived(overwritten);
        }
    }

    int load(int object, int slot) {
        int owner = collector.forReading(object);
        int word = heap.reference(owner, slot);
        if (heap.intended(owner, slot) != heap.intended(heap.current(owner), slot)) {
            throw RunEndedException.twoCopies(heap, owner, slot, false);
        } else if (word == Heap.NULL) {
            return word;
        } else if (heap.fieldKind(owner, slot) != FieldKind.STRONG) {
            collector.revived(word);
        }
        int loaded = collector.loaded(owner, slot, word);
        if (heap.reference(owner, slot) != word) {
            noteWrite(owner, slot);
        }
        return loaded;
    }

    private void noteWrite(int owner, int slot) {
        if (heap.names().areScripted()) {
            simulation.notes().writes.add(new TeachingAids.Write(Heap.byteAddress(owner), slot));
        }
    }
}
