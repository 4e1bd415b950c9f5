package org.heapspy.sim;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.CollectorStateBuilder;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Names;
import org.heapspy.sim.heap.SemispacePair;
import org.heapspy.sim.script.Script;

/** Lists a simulation's objects at a safepoint, with what its collector has in hand. */
final class ObjectCensus {
    private final Simulation simulation;
    private final Heap heap;
    private final Collector collector;
    private final ObjectTable.Schema schema;
    private final List<CollectorState.Area> areas;
    private final ObjectTable.Rows rows = new ObjectTable.Rows();

    ObjectCensus(Simulation simulation, Setup setup) {
        this.simulation = simulation;
        heap = simulation.heap();
        collector = simulation.collector();
        List<Area> spaces = collector.areas();
        schema = new ObjectTable.Schema(
                heap.names().shapes(),
                IntStream.range(0, spaces.size())
                        .mapToObj(id -> new Extent(
                                id,
                                0,
                                Heap.byteAddress(spaces.get(id).start()),
                                spaces.get(id).capacityBytes(),
                                setup.settings().tileBytes()))
                        .toList());
        Script script = setup.script();
        areas = spaces.stream()
                .flatMap(area ->
                        area instanceof SemispacePair pair ? Stream.of(pair.to(), pair.from()) : Stream.of(area))
                .map(area -> new CollectorState.Area(
                        area.name(),
                        Heap.byteAddress(area.start()),
                        area.capacityBytes(),
                        script == null
                                ? area.capacityBytes()
                                : Math.min(
                                        area.capacityBytes(), collector.expectedBytes(area, script.allocatedBytes()))))
                .toList();
    }

    ObjectTable take() {
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), this::add);
        var state = new CollectorStateBuilder(heap);
        collector.describe(state);
        Narrator narrator = simulation.narrator();
        return new ObjectTable(
                schema,
                rows.take(),
                variables(),
                new CollectorState(
                        areas,
                        state.pointers,
                        state.ranges,
                        state.worklists,
                        collector.pseudocode().lines(),
                        collector.codeLine(simulation.point()),
                        narrator.scriptLine(),
                        narrator.prompt()));
    }

    private void add(int object) {
        GcHeader.Generation generation = collector.generationOf(object);
        int identity = heap.identity(object);
        rows.add(
                Heap.byteAddress(object),
                heap.bytesOf(object),
                identity,
                heap.names().shapeOf(identity, heap.slots(object)),
                new GcHeader(
                        heap.colour(object),
                        generation,
                        conditionOf(object),
                        generation == GcHeader.Generation.NONE ? Readings.UNKNOWN : heap.age(object),
                        collector.countsReferences() ? heap.count(object) : Readings.UNKNOWN,
                        heap.forwarding(object) == Heap.NULL
                                ? Readings.UNKNOWN
                                : Heap.byteAddress(heap.forwarding(object))));
        for (int slot = 0; slot < heap.slots(object); slot++) {
            int target = heap.reference(object, slot);
            int meant = heap.meant(object, slot);
            rows.addReference(
                    meant,
                    heap.hasOldCopies()
                            && heap.isObject(target)
                            && heap.isOldCopy(target)
                            && heap.identity(target) == meant);
        }
    }

    private GcHeader.Condition conditionOf(int object) {
        if (heap.isOldCopy(object)) {
            return GcHeader.Condition.OLD_COPY;
        }
        return heap.reachability().isLost(object) ? GcHeader.Condition.LOST : GcHeader.Condition.SOUND;
    }

    /** A script's variables are shown even while they are null. */
    private List<ObjectTable.Variable> variables() {
        Names names = heap.names();
        int named = names.variables().size();
        return IntStream.range(0, names.roots())
                .filter(root -> heap.meantByRoot(root) != 0 || (root < named && names.areGiven()))
                .mapToObj(root -> root < named
                        ? new ObjectTable.Variable(
                                Root.Kind.VARIABLE, names.variables().get(root), heap.meantByRoot(root))
                        : new ObjectTable.Variable(Root.Kind.NEW_OBJECT, "", heap.meantByRoot(root)))
                .toList();
    }
}
