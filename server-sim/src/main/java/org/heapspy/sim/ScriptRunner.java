package org.heapspy.sim;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.FieldKind;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.CodePoint;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.Statement;

/** Runs a scenario's statements, each followed by a safepoint whose caption gives the result. */
final class ScriptRunner {
    private static final String REASON = "The scenario asks for a collection.";

    private final Simulation simulation;
    private final Script script;
    private final boolean startsQuietly;
    private final Heap heap;
    private final Collector collector;
    private final Narrator narrator;
    private final StepNotes notes;
    private final ProgramAccess access;
    private final Expectations expectations;
    private BitSet reachable = new BitSet();
    private boolean worksInSteps;

    ScriptRunner(Simulation simulation, Script script, boolean startsQuietly) {
        this.simulation = simulation;
        this.script = script;
        this.startsQuietly = startsQuietly;
        heap = simulation.heap();
        collector = simulation.collector();
        narrator = simulation.narrator();
        notes = simulation.notes();
        access = new ProgramAccess(simulation);
        expectations = new Expectations(heap, narrator);
    }

    void run(BooleanSupplier wanted) {
        List<Script.Line> lines = script.lines();
        narrator.setQuiet(startsQuietly && lines.stream().anyMatch(line -> speaks(line.statement())));
        BitSet beforePrediction = beforePrediction(lines);
        for (int at = 0; at < lines.size() && wanted.getAsBoolean(); at++) {
            Statement statement = lines.get(at).statement();
            // A "say" after an access keeps that access's pointer and line of code highlighted.
            if (!(statement instanceof Statement.Say) || notes.writes.isEmpty()) {
                notes.clear();
                notes.point = CodePoint.PROGRAM;
            }
            if (speaks(statement)) {
                narrator.setQuiet(false);
            }
            narrator.setScriptLine(lines.get(at).number());
            narrator.setPredictionAhead(beforePrediction.get(at) || expectations.awaitsAnswer());
            execute(statement, lines.get(at).text());
        }
    }

    /** Finds the lines between each prediction and the last complete collection before it. */
    private static BitSet beforePrediction(List<Script.Line> lines) {
        var before = new BitSet();
        for (int at = lines.size() - 1; at >= 0; at--) {
            Statement statement = lines.get(at).statement();
            before.set(
                    at,
                    statement instanceof Statement.Predict
                            || (before.get(at + 1) && !(statement instanceof Statement.Gc gc && gc.isWhole())));
        }
        return before;
    }

    private static boolean speaks(Statement statement) {
        return statement instanceof Statement.Say || statement instanceof Statement.Predict;
    }

    private void execute(Statement statement, String text) {
        if (statement instanceof Statement.New made) {
            allocate(made.object(), text);
        } else if (statement instanceof Statement.SetRoot store) {
            int target = use(store.target());
            setRoot(store.root(), target == Heap.NULL ? target : collector.forWriting(target));
            afterAccess(CodePoint.WRITE, text + ".", store.target());
        } else if (statement instanceof Statement.SetField store) {
            int owner = use(store.object());
            access.store(owner, store.slot(), use(store.target()));
            afterAccess(
                    CodePoint.WRITE,
                    text + ".",
                    heap.fieldKind(owner, store.slot()) == FieldKind.STRONG ? store.target() : 0);
        } else if (statement instanceof Statement.SetEphemeron store) {
            access.store(use(store.object()), store.slot(), use(store.key()));
            access.store(use(store.object()), store.slot() + 1, use(store.value()));
            afterAccess(CodePoint.WRITE, text + ".", 0);
        } else if (statement instanceof Statement.Read read) {
            notes.point = CodePoint.READ;
            int loaded = access.load(use(read.object()), read.slot());
            setRoot(read.root(), loaded);
            afterAccess(CodePoint.READ, text + ": the program gets " + describe(loaded) + ".", 0);
        } else if (statement instanceof Statement.Finalize marked) {
            heap.setHasFinalizer(find(marked.object()), true);
            tell(heap.names().label(marked.object()) + " now has a finalizer.");
        } else if (statement instanceof Statement.Say say) {
            tell(say.text());
        } else if (statement instanceof Statement.Predict predict) {
            expectations.ask(predict.question());
        } else if (statement instanceof Statement.Gc gc) {
            collect(gc);
        } else if (statement instanceof Statement.Expect expect) {
            expectations.answer();
            confirm(expectations.check(expect));
        } else if (statement instanceof Statement.ExpectNull expect) {
            confirm(expectations.checkNull(find(expect.object()), expect.slot(), text));
        }
    }

    private void allocate(int identity, String text) {
        int hold = heap.names().newObjectRoot(identity);
        access.allocate(
                hold,
                script.sizes().get(identity - 1),
                script.objects().get(identity - 1).fields().size());
        reachable.set(identity);
        int object = heap.root(hold);
        notes.point = CodePoint.ALLOCATE;
        simulation.pointOut(object);
        tell(text + ": " + Bytes.text(heap.bytesOf(object)) + " at address "
                + CaptionText.offset(object, collector.addressOrigin()) + ".");
    }

    private void setRoot(int root, int target) {
        access.storeRoot(root, target);
        notes.writes.add(new TeachingAids.Write(TeachingAids.Write.ROOT, root));
    }

    private String describe(int pointer) {
        return pointer == Heap.NULL
                ? "null"
                : (heap.isOldCopy(pointer) ? "the old copy of " : "") + CaptionText.object(heap, pointer);
    }

    private int find(int identity) {
        int object = heap.find(identity);
        if (object == Heap.NULL) {
            throw new RunEndedException(
                    SimEvent.FAULT, heap.names().label(identity) + " has been freed, so the scenario cannot use it.");
        }
        return object;
    }

    /** The pointer that the program holds to a named object. It may be stale while the object is being moved. */
    private int use(int identity) {
        if (identity == 0) {
            return Heap.NULL;
        }
        int object = find(identity);
        if (!reachable.get(identity)) {
            collector.revived(object);
        }
        return heap.hasOldCopies() ? pointerTo(identity).orElse(object) : object;
    }

    /**
     * If roots hold the object, returns a stale one of them, if any. Otherwise returns a live object's pointer to it.
     */
    private OptionalInt pointerTo(int identity) {
        int[] inRoots = IntStream.range(0, heap.names().roots())
                .filter(root -> heap.intendedByRoot(root) == identity)
                .map(heap::root)
                .toArray();
        IntStream inFields = heap.reachability()
                .liveObjects()
                .flatMap(owner -> IntStream.range(0, heap.slots(owner))
                        .filter(slot -> heap.intended(owner, slot) == identity)
                        .map(slot -> heap.reference(owner, slot)));
        return inRoots.length > 0
                ? IntStream.of(inRoots).filter(heap::isOldCopy).findFirst()
                : inFields.findFirst();
    }

    private void afterAccess(CodePoint point, String caption, int stored) {
        if (stored != 0) {
            drop(heap.names().newObjectRoot(stored));
        }
        String died = newGarbage();
        if (notes.barriers.isEmpty()) {
            notes.point = point;
        }
        tell(caption + notes.barriers.stream().map(sentence -> " " + sentence).collect(Collectors.joining()) + died);
        collector.afterWrite();
    }

    private void drop(int root) {
        if (heap.root(root) != Heap.NULL) {
            access.storeRoot(root, Heap.NULL);
        }
    }

    private String newGarbage() {
        simulation.findLive();
        BitSet died = reachable;
        reachable = new BitSet();
        heap.reachability().liveObjects().map(heap::identity).forEach(reachable::set);
        died.andNot(reachable);
        return died.isEmpty() || simulation.hidesGarbage()
                ? ""
                : " No root reaches " + CaptionText.objects(heap, died.stream()) + " any more.";
    }

    private void collect(Statement.Gc gc) {
        if (heap.names().hasFinalizers()
                && gc.kind() != Statement.Gc.Kind.STEP
                && gc.kind() != Statement.Gc.Kind.FINISH) {
            endFinalizers();
        }
        IntStream.rangeClosed(1, script.objects().size())
                .map(heap.names()::newObjectRoot)
                .forEach(this::drop);
        newGarbage();
        collector.afterWrite();
        boolean ran = switch (gc.kind()) {
            case ALL -> collector.collect(REASON);
            case YOUNG -> collector.collectYoung(REASON);
            case START -> {
                worksInSteps = collector.start(REASON);
                yield worksInSteps;
            }
            case STEP -> step(gc.steps());
            case FINISH -> collector.finish(REASON);
        };
        newGarbage();
        if (simulation.isCollecting()) {
            simulation.incrementEnds(collector::state);
        } else if (!ran && gc.isWhole()) {
            tell("This collector has no trace to run. " + collector.state());
        } else if (!ran && gc.kind() == Statement.Gc.Kind.START) {
            tell("This collector cannot work in steps, so it waits for gc finish.");
        }
        if (gc.isWhole()) {
            notes.point = CodePoint.PROGRAM;
            expectations.answer();
        }
    }

    /** Ends the pending finalizers. The lines since an object was queued act as its finalizer, and may resurrect it. */
    private void endFinalizers() {
        int[] queued = IntStream.rangeClosed(1, script.objects().size())
                .filter(identity -> heap.root(heap.names().finalizerRoot(identity)) != Heap.NULL)
                .toArray();
        if (queued.length > 0) {
            IntStream.of(queued).map(heap.names()::finalizerRoot).forEach(this::drop);
            tell("The finalizer has run for " + CaptionText.objects(heap, IntStream.of(queued))
                    + ", and will never run again." + newGarbage());
        }
    }

    private boolean step(int steps) {
        int taken = 0;
        while (taken < steps && collector.step()) {
            taken++;
        }
        if (worksInSteps && taken < steps) {
            notes.point = CodePoint.PROGRAM;
            tell(
                    taken == 0
                            ? "The collection has already ended, so gc step does nothing."
                            : "The collection ended after " + Counts.text(taken) + " of the "
                                    + Counts.text(steps, "step") + ".");
        }
        return taken > 0;
    }

    private void confirm(String caption) {
        if (!startsQuietly) {
            tell(caption);
        }
    }

    private void tell(String caption) {
        narrator.safepoint(SimEvent.STATEMENT, () -> caption);
    }
}
