package org.heapspy.sim;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.CollectionStage;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.CollectorStateBuilder;
import org.heapspy.sim.collector.Pseudocode;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Names;
import org.jspecify.annotations.Nullable;

/** Lists a simulation's objects at a safepoint, along with the collector's pointers and worklists. */
final class ObjectCensus {
    private final Simulation simulation;
    private final Heap heap;
    private final Collector collector;
    private final ObjectTable.Schema schema;
    private final List<Area> areas;
    private final @Nullable DryRun dryRun;
    private final Pseudocode code;
    private final boolean isSource;
    private final ObjectTable.Rows rows = new ObjectTable.Rows();
    private final RuntimeHeapBuilder listed = new RuntimeHeapBuilder();

    ObjectCensus(Simulation simulation, Setup setup) {
        this.simulation = simulation;
        heap = simulation.heap();
        collector = simulation.collector();
        List<Area> spaces = collector.plan().areas();
        schema = new ObjectTable.Schema(
                heap.names().shapes(),
                IntStream.range(0, spaces.size())
                        .mapToObj(id -> new Extent(
                                id,
                                0,
                                Heap.byteAddress(spaces.get(id).start()),
                                spaces.get(id).capacityBytes(),
                                setup.settings().tileBytes()))
                        .toList(),
                heap.names().areScripted() ? heap.names().variables() : List.of());
        dryRun = setup.script() == null ? null : new DryRun(setup, setup.script());
        isSource = setup.student() != null;
        code = collector.plan().code().forProgram(heap.names());
        areas = DryRun.withSeparateHalves(spaces);
    }

    ObjectTable take(SimEvent event) {
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), this::add);
        var state = new CollectorStateBuilder(heap);
        collector.describe(state);
        StepNotes notes = simulation.notes();
        notes.addresses.forEach(
                address -> state.pointer(CaptionText.offset(address, collector.addressOrigin()), address));
        if (heap.names().hasFinalizers()) {
            int[] waiting = heap.objects().filter(heap::hasFinalizer).toArray();
            state.objects("With a finalizer", IntStream.of(waiting), waiting.length);
        }
        Narrator narrator = simulation.narrator();
        return new ObjectTable(
                schema,
                rows.take(),
                shownRoots().mapToObj(this::variable).toList(),
                new CollectorState(
                        areas.stream().map(this::describe).toList(),
                        state.pointers,
                        state.ranges,
                        state.worklists,
                        code.lines(),
                        Math.max(collector.sourceLine(), code.positionOf(notes.point)),
                        narrator.scriptLine(),
                        narrator.prompt(),
                        new TeachingAids(
                                simulation.trace(),
                                simulation.hidesGarbage(),
                                isSource,
                                Heap.byteAddress(collector.addressOrigin()),
                                state.parts,
                                state.freeLists,
                                List.copyOf(notes.writes))),
                simulation.stageAt(event).flatMap(this::listForVerifier).orElse(null));
    }

    private CollectorState.Area describe(Area area) {
        return new CollectorState.Area(
                collector.roleOf(area),
                Heap.byteAddress(area.start()),
                area.capacityBytes(),
                dryRun == null ? area.capacityBytes() : dryRun.expectedBytes(area));
    }

    /** Lists the heap with the pointers actually stored in it, which may differ from those the program intended. */
    private Optional<RuntimeHeap> listForVerifier(CollectionStage stage) {
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), object -> list(object, stage));
        shownRoots()
                .forEach(root -> listed.root(variable(root).title(), PointerKind.STRONG, addressOf(heap.root(root))));
        listed.stage(stage);
        if (simulation.hasRunInCollection()) {
            listed.trait(RuntimeHeap.Trait.PROGRAM_RAN);
        }
        return listed.build();
    }

    private void list(int object, CollectionStage stage) {
        int identity = heap.identity(object);
        ObjectTable.Shape shape = schema.shapes().get(heap.names().shapeOf(identity, heap.slots(object)));
        listed.object(Heap.byteAddress(object), heap.bytesOf(object), listed.name(shape.className()));
        listed.idOrLabel(identity, shape.name());
        listed.forward(heap.isOldCopy(object) ? addressOf(heap.forwarding(object)) : 0);
        if (stage == CollectionStage.MARKED) {
            listed.colour(heap.colour(object));
        } else {
            collector.listGeneration(object, listed);
        }
        for (int slot = 0; slot < heap.slots(object); slot++) {
            ObjectTable.Field field = shape.fields().get(slot);
            listed.field(
                    listed.name(field.name()), field.kind().pointerKind(), addressOf(heap.reference(object, slot)));
        }
    }

    private static long addressOf(int word) {
        return word == Heap.NULL ? 0 : Heap.byteAddress(word);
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
            int intended = heap.intended(object, slot);
            rows.addReference(intended, isStale(heap.reference(object, slot), intended));
        }
    }

    private GcHeader.Condition conditionOf(int object) {
        if (heap.isOldCopy(object)) {
            return GcHeader.Condition.OLD_COPY;
        }
        return heap.reachability().isLost(object) ? GcHeader.Condition.LOST : GcHeader.Condition.SOUND;
    }

    /** A script's variables are shown even while they are null. */
    private IntStream shownRoots() {
        Names names = heap.names();
        return IntStream.range(0, names.roots())
                .filter(root -> heap.intendedByRoot(root) != 0
                        || (root < names.variables().size() && names.areScripted()));
    }

    private ObjectTable.Variable variable(int root) {
        int intended = heap.intendedByRoot(root);
        return heap.names().variable(root, isStale(heap.root(root), intended) ? -intended : intended);
    }

    private boolean isStale(int target, int intended) {
        return heap.hasOldCopies()
                && heap.isObject(target)
                && heap.isOldCopy(target)
                && heap.identity(target) == intended;
    }
}
