package org.heapspy.sim.homework;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.student.Memory;

/**
 * The heap as a student's collector sees it. Each call is checked against the simulator's own reachability walk before
 * it is carried out.
 */
final class CheckedMemory implements Memory {
    private static final int ALIGNMENT = 16;

    /** A call that breaks the rules. It is an error so that a student's {@code catch (Exception e)} lets it through. */
    static final class Misuse extends Error {
        private static final long serialVersionUID = 1;

        final SimEvent event;

        Misuse(String cause) {
            this(SimEvent.FAULT, cause);
        }

        Misuse(SimEvent event, String cause) {
            super(cause);
            this.event = event;
        }
    }

    private final Heap heap;
    private final Observer observer;
    private final Consumer<Supplier<String>> steps;
    private final Consumer<String> captions;
    private boolean changed;

    CheckedMemory(Heap heap, Observer observer, Consumer<Supplier<String>> steps, Consumer<String> captions) {
        this.heap = heap;
        this.observer = observer;
        this.steps = steps;
        this.captions = captions;
    }

    /** Whether objects have moved or references have been set since this was last asked. */
    boolean takeChanged() {
        boolean was = changed;
        changed = false;
        return was;
    }

    /** Frees the garbage in a range, except {@code spared}, and returns the start of the range as a word address. */
    int clear(int address, int bytes, int spared) {
        if (address % ALIGNMENT != 0 || address < start() || address > end() - bytes) {
            throw new Misuse(bytes + " bytes cannot be placed at " + address
                    + ". An address is a multiple of 16, and the heap goes from " + start() + " to " + end()
                    + ".");
        }
        int from = address / Heap.WORD_BYTES;
        int before = heap.objectBefore(from);
        heap.forEachObject(
                before != Heap.NULL && before + heap.sizeOf(before) > from ? before : from,
                from + bytes / Heap.WORD_BYTES,
                object -> {
                    if (object != spared) {
                        requireDead(object, "overwrite");
                        heap.release(object);
                    }
                });
        return from;
    }

    @Override
    public int start() {
        return toBytes(Heap.BASE);
    }

    @Override
    public int end() {
        return toBytes(Heap.BASE + heap.size());
    }

    @Override
    public int roots() {
        return heap.names().roots();
    }

    @Override
    public int root(int index) {
        return toBytes(heap.root(within(index, roots(), "root")));
    }

    @Override
    public void setRoot(int index, int address) {
        beforeChange();
        heap.setRoot(within(index, roots(), "root"), toWord(address));
    }

    @Override
    public int fields(int object) {
        return heap.slots(objectAt(object));
    }

    @Override
    public int field(int object, int index) {
        return toBytes(heap.reference(objectAt(object), within(index, fields(object), "field")));
    }

    @Override
    public void setField(int object, int index, int address) {
        beforeChange();
        heap.setReference(objectAt(object), within(index, fields(object), "field"), toWord(address));
    }

    @Override
    public int sizeOf(int object) {
        return heap.bytesOf(objectAt(object));
    }

    @Override
    public int nextObject(int from) {
        int next = toBytes(heap.nextObject(
                (Math.max(0, Math.min(end(), from)) + Heap.WORD_BYTES - 1) / Heap.WORD_BYTES, Heap.BASE + heap.size()));
        return next == end() ? NULL : next;
    }

    @Override
    public int firstHole(int bytes) {
        int hole = start();
        for (int next = nextObject(hole); next != NULL && next - hole < bytes; next = nextObject(hole)) {
            hole = next + sizeOf(next);
        }
        return end() - hole >= bytes ? hole : NULL;
    }

    @Override
    public boolean isMarked(int object) {
        return heap.isMarked(objectAt(object));
    }

    @Override
    public void setMarked(int object, boolean marked) {
        int at = objectAt(object);
        if (marked != heap.isMarked(at)) {
            heap.setColour(at, marked ? Colour.BLACK : Colour.WHITE);
            observer.count(marked ? Observer.Work.TRACE : Observer.Work.VISIT, at);
            steps.accept(() -> (marked ? "Marked " : "Cleared the mark of ") + CaptionText.object(heap, at) + ".");
        }
    }

    @Override
    public int forwarding(int object) {
        return toBytes(heap.forwarding(objectAt(object)));
    }

    @Override
    public void setForwarding(int object, int address) {
        heap.setForwarding(objectAt(object), toWord(address));
    }

    @Override
    public void copy(int object, int address) {
        int from = current(object);
        beforeChange();
        if (Math.abs(address - object) < sizeOf(object)) {
            throw new Misuse("The copy of " + CaptionText.object(heap, from) + " would overlap it. Use move for that.");
        }
        int to = clear(address, sizeOf(object), from);
        heap.copy(from, to);
        observer.count(Observer.Work.MOVE, to);
        observer.pointOut(from, to);
        steps.accept(
                () -> "Copied " + heap.names().object(heap.identity(to)) + " from " + object + " to " + address + ".");
    }

    @Override
    public void move(int object, int address) {
        int from = current(object);
        beforeChange();
        int to = clear(address, sizeOf(object), from);
        heap.slide(from, to);
        observer.count(from == to ? Observer.Work.VISIT : Observer.Work.MOVE, to);
        observer.pointOut(from, to);
        steps.accept(
                () -> "Moved " + heap.names().object(heap.identity(to)) + " from " + object + " to " + address + ".");
    }

    @Override
    public void free(int object) {
        int at = objectAt(object);
        requireDead(at, "free");
        String name =
                (heap.isOldCopy(at) ? "the old copy of " : "") + heap.names().object(heap.identity(at));
        observer.count(Observer.Work.VISIT, at);
        heap.release(at);
        steps.accept(() -> "Freed " + name + ".");
    }

    @Override
    public void say(String caption) {
        captions.accept(String.valueOf(caption));
    }

    private void beforeChange() {
        observer.findLive();
        changed = true;
    }

    private void requireDead(int object, String verb) {
        observer.findLive();
        if (heap.reachability().isLive(object)) {
            heap.reachability().setLost(object);
            throw new Misuse(
                    SimEvent.LOST_OBJECT,
                    CaptionText.subject(heap, object) + " is lost: this would " + verb
                            + " it, and the program can still reach it.");
        }
    }

    private int current(int object) {
        int at = objectAt(object);
        if (heap.isOldCopy(at)) {
            throw new Misuse(CaptionText.subject(heap, at) + " has already been copied. Use its forwarding address.");
        }
        return at;
    }

    private int objectAt(int object) {
        if (object % ALIGNMENT != 0 || !heap.isObject(object / Heap.WORD_BYTES)) {
            throw new Misuse(
                    object == NULL
                            ? "NULL is not an object. Test for it first."
                            : "There is no object at " + object + ". It has been freed or moved, or never existed.");
        }
        return object / Heap.WORD_BYTES;
    }

    private static int toWord(int address) {
        if (address % ALIGNMENT != 0) {
            throw new Misuse(address + " is not an address. Every address is a multiple of 16.");
        }
        return address / Heap.WORD_BYTES;
    }

    private static int toBytes(int address) {
        return address * Heap.WORD_BYTES;
    }

    private static int within(int index, int count, String what) {
        if (index < 0 || index >= count) {
            throw new Misuse(
                    "There is no " + what + " " + index + " among " + Counts.text(count, what) + ". The first is 0.");
        }
        return index;
    }
}
