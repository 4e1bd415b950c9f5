package org.heapspy.sim;

import java.util.BitSet;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.CodePoint;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.Statement;
import org.jspecify.annotations.Nullable;

/** Runs a scenario's statements, each with a safepoint whose caption says what came of it. */
final class ScriptRunner {
    private static final String REASON = "The scenario asks for a collection.";

    private final Simulation simulation;
    private final Script script;
    private final boolean startsQuietly;
    private final Heap heap;
    private final Collector collector;
    private final Narrator narrator;
    private BitSet reachable = new BitSet();

    /** The objects that there were at a prediction that has not been answered. */
    private @Nullable BitSet predicted;

    ScriptRunner(Simulation simulation, Script script, boolean startsQuietly) {
        this.simulation = simulation;
        this.script = script;
        this.startsQuietly = startsQuietly;
        heap = simulation.heap();
        collector = simulation.collector();
        narrator = simulation.narrator();
    }

    void run(BooleanSupplier wanted) {
        narrator.setQuiet(startsQuietly && script.lines().stream().anyMatch(line -> speaks(line.statement())));
        for (Script.Line line : script.lines()) {
            if (!wanted.getAsBoolean()) {
                return;
            } else if (speaks(line.statement())) {
                narrator.setQuiet(false);
            }
            narrator.setScriptLine(line.number());
            execute(line.statement(), line.text());
        }
    }

    private static boolean speaks(Statement statement) {
        return statement instanceof Statement.Say || statement instanceof Statement.Predict;
    }

    private void execute(Statement statement, String text) {
        if (statement instanceof Statement.New made) {
            int hold = heap.names().holdOf(made.object());
            simulation.allocate(
                    hold,
                    script.sizes().get(made.object() - 1),
                    script.objects().get(made.object() - 1).fields().size());
            reachable.set(made.object());
            tell(
                    CodePoint.ALLOCATE,
                    text + ": " + Bytes.text(heap.bytesOf(heap.root(hold))) + " at "
                            + CaptionText.address(heap.root(hold)) + ".");
        } else if (statement instanceof Statement.SetRoot store) {
            simulation.storeRoot(store.root(), use(store.target()));
            afterStore(text, store.target());
        } else if (statement instanceof Statement.SetField store) {
            simulation.store(use(store.object()), store.slot(), use(store.target()));
            afterStore(text, store.target());
        } else if (statement instanceof Statement.Say say) {
            tell(CodePoint.PROGRAM, say.text());
        } else if (statement instanceof Statement.Predict predict) {
            predicted = present();
            simulation.at(CodePoint.PROGRAM);
            narrator.safepoint(SimEvent.STATEMENT, CollectorState.Prompt.PREDICT, predict::question);
        } else if (statement instanceof Statement.Gc gc) {
            collect(gc);
        } else if (statement instanceof Statement.Expect expect) {
            check(expect);
        }
    }

    private int use(int identity) {
        if (identity == 0) {
            return Heap.NULL;
        }
        int object = heap.find(identity);
        if (object == Heap.NULL) {
            throw new RunEndedException(
                    SimEvent.FAULT, heap.names().label(identity) + " has been freed, so the scenario cannot use it.");
        } else if (!reachable.get(identity)) {
            collector.revived(object);
        }
        return object;
    }

    private void afterStore(String text, int stored) {
        if (stored != 0) {
            release(stored);
        }
        String died = newGarbage();
        tell(CodePoint.WRITE, text + "." + died + (simulation.isCollecting() ? " " + collector.state() : ""));
        collector.afterWrite();
    }

    private void release(int identity) {
        if (heap.root(heap.names().holdOf(identity)) != Heap.NULL) {
            simulation.storeRoot(heap.names().holdOf(identity), Heap.NULL);
        }
    }

    private String newGarbage() {
        simulation.findLive();
        BitSet died = reachable;
        reachable = new BitSet();
        heap.reachability().liveObjects().map(heap::identity).forEach(reachable::set);
        died.andNot(reachable);
        return died.isEmpty() ? "" : " No root reaches " + CaptionText.objects(heap, died.stream()) + " any more.";
    }

    private void collect(Statement.Gc gc) {
        IntStream.rangeClosed(1, script.objects().size()).forEach(this::release);
        newGarbage();
        collector.afterWrite();
        boolean ran = switch (gc.kind()) {
            case ALL -> collector.collect(REASON);
            case YOUNG -> collector.collectYoung(REASON);
            case START -> collector.start(REASON);
            case STEP -> step(gc.steps());
            case FINISH -> collector.finish(REASON);
        };
        boolean whole = gc.kind() != Statement.Gc.Kind.START && gc.kind() != Statement.Gc.Kind.STEP;
        if (simulation.isCollecting()) {
            simulation.incrementEnds(collector::state);
        } else if (!ran && whole) {
            tell(CodePoint.PROGRAM, "This collector has no trace to run. " + collector.state());
        } else if (!ran && gc.kind() == Statement.Gc.Kind.START) {
            tell(CodePoint.PROGRAM, "This collector cannot work in steps, so it waits for gc finish.");
        }
        if (whole) {
            answer();
        }
    }

    private boolean step(int steps) {
        int taken = 0;
        while (taken < steps && collector.step()) {
            taken++;
        }
        return taken > 0;
    }

    private void check(Statement.Expect expect) {
        answer();
        BitSet present = present();
        String wrong = CaptionText.objects(
                heap,
                expect.objects().stream()
                        .mapToInt(Integer::intValue)
                        .filter(object -> present.get(object) == expect.freed()));
        if (expect.objects().stream().anyMatch(object -> present.get(object) == expect.freed())) {
            throw new RunEndedException(
                    SimEvent.FAULT,
                    expect.freed()
                            ? "Expected to be freed, but still in the heap: " + wrong + "."
                            : "Expected to be live, but freed: " + wrong + ".");
        } else if (!startsQuietly) {
            tell(
                    CodePoint.PROGRAM,
                    (expect.freed() ? "Freed, as expected: " : "Still in the heap, as expected: ")
                            + CaptionText.objects(
                                    heap, expect.objects().stream().mapToInt(Integer::intValue)) + ".");
        }
    }

    private void answer() {
        BitSet asked = predicted;
        predicted = null;
        if (asked != null) {
            BitSet present = present();
            simulation.at(CodePoint.PROGRAM);
            narrator.safepoint(
                    SimEvent.STATEMENT,
                    CollectorState.Prompt.ANSWER,
                    () -> "Survived: "
                            + CaptionText.objects(heap, asked.stream().filter(present::get)) + ". Freed: "
                            + CaptionText.objects(heap, asked.stream().filter(object -> !present.get(object))) + ".");
        }
    }

    private BitSet present() {
        var present = new BitSet();
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), object -> {
            if (!heap.isOldCopy(object)) {
                present.set(heap.identity(object));
            }
        });
        return present;
    }

    private void tell(CodePoint point, String caption) {
        simulation.at(point);
        narrator.safepoint(SimEvent.STATEMENT, () -> caption);
    }
}
