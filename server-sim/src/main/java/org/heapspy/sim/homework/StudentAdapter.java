package org.heapspy.sim.homework;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.CollectorStateBuilder;
import org.heapspy.sim.collector.Gauge;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.collector.Plan;
import org.heapspy.sim.collector.Pseudocode;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Heap;
import org.heapspy.student.GarbageCollector;
import org.heapspy.student.Memory;
import org.jspecify.annotations.Nullable;

/** Adapts a student's collector to {@link Collector}, and ends the run on any fault in it. */
public final class StudentAdapter implements Collector {
    /**
     * Limits loop iterations and calls. It is far more than a correct collection needs, and amounts to about a second
     * of an empty loop.
     */
    private static final long MOST_ITERATIONS = 200_000_000;

    private static final int MOST_STEPS_PER_OBJECT = 20;

    /**
     * Captions allowed beyond one per step. Each is a safepoint, so an endless loop of captions would take hours to
     * reach {@link #MOST_ITERATIONS}.
     */
    private static final int SPARE_CAPTIONS = 1000;

    private final Heap heap;
    private final Observer observer;
    private final StudentProgram program;
    private final Area area;
    private final CheckedMemory memory;

    private @Nullable GarbageCollector collector;
    private long iterations;
    private long stepsLeft;
    private long captions;
    private long mostCaptions;
    private int line;

    public StudentAdapter(Heap heap, Observer observer, StudentProgram program) {
        this.heap = heap;
        this.observer = observer;
        this.program = program;
        area = new BumpArea(heap, "Heap", Heap.BASE, heap.size());
        memory = new CheckedMemory(heap, observer, this::step, this::say);
    }

    @Override
    public int allocate(int size) {
        int address = find(size);
        if (address == Heap.NULL) {
            collect("allocate has found no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
            address = find(size);
        }
        if (address == Heap.NULL) {
            requireNoExactFit(size * Heap.WORD_BYTES);
        }
        return address;
    }

    @Override
    public boolean collect(String reason) {
        observer.collectionStarts(GcCollection.Scope.FULL, reason);
        long before = heap.usedBytes();
        run(student -> student.collect(memory));
        memory.takeChanged();
        requireNoGarbage();
        observer.collectionEnds("collect has returned, and every live reference is sound. The heap went from "
                + Bytes.text(before) + " to " + Bytes.text(heap.usedBytes()) + ".");
        return true;
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        run(student -> student.written(
                memory, owner * Heap.WORD_BYTES, overwritten * Heap.WORD_BYTES, target * Heap.WORD_BYTES));
        checkReferences();
    }

    private int find(int size) {
        int bytes = size * Heap.WORD_BYTES;
        var room = new AtomicInteger();
        run(student -> {
            int address = student.allocate(memory, bytes);
            room.set(address == Memory.NULL ? Heap.NULL : memory.clear(address, bytes, Heap.NULL));
        });
        checkReferences();
        return room.get();
    }

    /**
     * Fails if a refused request would have filled the heap exactly, or the half that a copying collector uses. Any
     * other refusal may be due to the collector's design.
     */
    private void requireNoExactFit(int bytes) {
        long filled = heap.usedBytes() + bytes;
        int middle = (memory.start() + memory.end()) / 2;
        boolean fitsHeap = filled == area.capacityBytes() && memory.firstHole(bytes) != Memory.NULL;
        boolean fitsHalf = 2 * filled == area.capacityBytes()
                && (memory.nextObject(middle) == Memory.NULL || memory.nextObject(memory.start()) >= middle);
        if (fitsHeap || fitsHalf) {
            throw new RunEndedException(
                    SimEvent.FAULT,
                    "allocate has refused " + Bytes.text(bytes) + ", although exactly that much is free in "
                            + (fitsHeap ? "the heap." : "the half of the heap that is in use."));
        }
    }

    /** Fails if garbage is left. A dangling reference makes its target look dead, so it is reported instead. */
    private void requireNoGarbage() {
        observer.findLive();
        int[] left = heap.objects()
                .filter(object -> !heap.reachability().isLive(object))
                .toArray();
        if (left.length > 0 && heap.reachability().walk(false).isEmpty()) {
            throw new RunEndedException(
                    SimEvent.FAULT,
                    "collect has left garbage in the heap: "
                            + CaptionText.objects(heap, IntStream.of(left).map(heap::identity))
                            + ", from address " + CaptionText.offset(left[0], addressOrigin())
                            + " on. It must free every object that no root reaches.");
        }
    }

    private void checkReferences() {
        if (memory.takeChanged()) {
            heap.reachability().walk(false).ifPresent(dangling -> {
                throw RunEndedException.dangling(heap, dangling);
            });
        }
    }

    private void run(Consumer<GarbageCollector> call) {
        iterations = 0;
        stepsLeft = MOST_STEPS_PER_OBJECT * (heap.usedBytes() / Heap.bytesIn(Heap.HEADER_WORDS) + 10);
        captions = 0;
        mostCaptions = stepsLeft + SPARE_CAPTIONS;
        try {
            if (collector == null) {
                collector = program.newCollector(this::countIteration, StudentAdapter::refuseExit);
            }
            call.accept(collector);
            line = 0;
        } catch (RunEndedException e) {
            throw e;
        } catch (NoSuchMethodException e) {
            throw new RunEndedException(SimEvent.FAULT, "The collector needs a constructor without arguments.");
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw ending(requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            throw ending(e);
        }
    }

    private RunEndedException ending(Throwable thrown) {
        line = program.lineIn(thrown.getStackTrace());
        String place = line > 0 ? "Line " + line + " of " + program.fileName() + ": " : "";
        if (thrown instanceof CheckedMemory.Misuse misuse) {
            return new RunEndedException(misuse.event, place + misuse.getMessage());
        }
        return new RunEndedException(
                SimEvent.FAULT,
                place
                        + (thrown instanceof StackOverflowError
                                ? "The recursion does not end, or is too deep for the stack."
                                : "The collector threw " + thrown + "."));
    }

    private void countIteration() {
        if (++iterations > MOST_ITERATIONS) {
            throw new CheckedMemory.Misuse("This looks like an endless loop: it has not returned after "
                    + Counts.text(MOST_ITERATIONS) + " loop iterations and calls.");
        }
    }

    private static void refuseExit() {
        throw new CheckedMemory.Misuse(
                "A collector may not call exit. If there is no room, return NULL from allocate.");
    }

    private void say(String caption) {
        if (++captions > mostCaptions) {
            throw new CheckedMemory.Misuse(
                    "This looks like an endless loop: it has called say over " + Counts.text(mostCaptions) + " times.");
        }
        line = program.lineIn(new Throwable().getStackTrace());
        observer.phaseEnds(SimEvent.STEP, caption);
    }

    private void step(Supplier<String> caption) {
        if (--stepsLeft < 0) {
            throw new CheckedMemory.Misuse("This looks like an endless loop: it has handled each object over "
                    + MOST_STEPS_PER_OBJECT + " times.");
        }
        observer.step(() -> {
            line = program.lineIn(new Throwable().getStackTrace());
            return caption.get();
        });
    }

    @Override
    public Plan plan() {
        return new Plan(List.of(area), new Pseudocode(program.lines(), Map.of()), List.of());
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return List.of(new Gauge.MarkColour());
    }

    @Override
    public int sourceLine() {
        return line - 1;
    }

    @Override
    public int addressOrigin() {
        return Heap.NULL;
    }

    /** False, since a student's collector may never mark, and then white would mean nothing. */
    @Override
    public boolean isTracing() {
        return false;
    }

    @Override
    public void describe(CollectorStateBuilder state) {}

    @Override
    public String state() {
        return Bytes.text(heap.usedBytes()) + " of " + Bytes.text(area.capacityBytes()) + " is in use.";
    }
}
