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

/** The heap for a student's collector. Each call is checked against the independent walk before it is carried out. */
final class CheckedMemory implements Memory {
    private static final int ALIGNMENT = 16;

    /** Receives each step, and may turn it into a safepoint. */
    interface Steps {
        void step(Supplier<String> caption);
    }

    /** A call that breaks the rules. It is an error so that a student's {@code catch (Exception e)} lets it through. */
    static final class Misuse extends Error {
        private static final long serialVersionUID = 1;

        final SimEvent event;

        Misuse(SimEvent event, String cause) {
            super(cause);
            this.event = event;
        }
    }

    private final Heap heap;
    private final Observer observer;
    private final Steps steps;
    private final Consumer<String> captions;
    private boolean disturbed;

    CheckedMemory(Heap heap, Observer observer, Steps steps, Consumer<String> captions) {
        this.heap = heap;
        this.observer = observer;
        this.steps = steps;
        this.captions = captions;
    }

    /** Whether objects have moved or references have been set since this was last asked. */
    boolean takeDisturbed() {
        boolean was = disturbed;
        disturbed = false;
        return was;
    }

    /** Frees the garbage in a range, except {@code spared}, and returns the start of the range as a word address. */
    int clear(int address, int bytes, int spared) {
        if (address % ALIGNMENT != 0 || address < start() || address > end() - bytes) {
            throw new Misuse(
                    SimEvent.FAULT,
                    bytes + " bytes cannot lie at " + address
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
        return outer(Heap.BASE);
    }

    @Override
    public int end() {
        return outer(Heap.BASE + heap.size());
    }

    @Override
    public int roots() {
        return heap.names().roots();
    }

    @Override
    public int root(int index) {
        return outer(heap.root(within(index, roots(), "root")));
    }

    @Override
    public void setRoot(int index, int address) {
        disturb();
        heap.setRoot(within(index, roots(), "root"), address / Heap.WORD_BYTES);
    }

    @Override
    public int fields(int object) {
        return heap.slots(inner(object));
    }

    @Override
    public int field(int object, int index) {
        return outer(heap.reference(inner(object), within(index, fields(object), "field")));
    }

    @Override
    public void setField(int object, int index, int address) {
        disturb();
        heap.setReference(inner(object), within(index, fields(object), "field"), address / Heap.WORD_BYTES);
    }

    @Override
    public int sizeOf(int object) {
        return heap.bytesOf(inner(object));
    }

    @Override
    public int nextObject(int from) {
        int next = outer(heap.nextObject(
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
        return heap.isMarked(inner(object));
    }

    @Override
    public void setMarked(int object, boolean marked) {
        int at = inner(object);
        if (marked != heap.isMarked(at)) {
            heap.setColour(at, marked ? Colour.BLACK : Colour.WHITE);
            observer.count(marked ? Observer.Work.TRACE : Observer.Work.VISIT, at);
            steps.step(() -> (marked ? "Marked " : "Cleared the mark of ") + CaptionText.object(heap, at) + ".");
        }
    }

    @Override
    public int forwarding(int object) {
        return outer(heap.forwarding(inner(object)));
    }

    @Override
    public void setForwarding(int object, int address) {
        heap.setForwarding(inner(object), address / Heap.WORD_BYTES);
    }

    @Override
    public void copy(int object, int address) {
        int from = current(object);
        disturb();
        if (Math.abs(address - object) < sizeOf(object)) {
            throw new Misuse(
                    SimEvent.FAULT,
                    "The copy of " + CaptionText.object(heap, from) + " would overlap it. Use move for that.");
        }
        int to = clear(address, sizeOf(object), from);
        heap.copy(from, to);
        observer.count(Observer.Work.MOVE, to);
        observer.pointOut(from, to);
        steps.step(
                () -> "Copied " + heap.names().object(heap.identity(to)) + " from " + object + " to " + address + ".");
    }

    @Override
    public void move(int object, int address) {
        int from = current(object);
        disturb();
        int to = clear(address, sizeOf(object), from);
        heap.slide(from, to);
        observer.count(from == to ? Observer.Work.VISIT : Observer.Work.MOVE, to);
        observer.pointOut(from, to);
        steps.step(
                () -> "Moved " + heap.names().object(heap.identity(to)) + " from " + object + " to " + address + ".");
    }

    @Override
    public void free(int object) {
        int at = inner(object);
        requireDead(at, "free");
        String name =
                (heap.isOldCopy(at) ? "the old copy of " : "") + heap.names().object(heap.identity(at));
        observer.count(Observer.Work.VISIT, at);
        heap.release(at);
        steps.step(() -> "Freed " + name + ".");
    }

    @Override
    public void say(String caption) {
        captions.accept(String.valueOf(caption));
    }

    private void disturb() {
        observer.findLive();
        disturbed = true;
    }

    private void requireDead(int object, String deed) {
        observer.findLive();
        if (heap.reachability().isLive(object)) {
            heap.reachability().setLost(object);
            throw new Misuse(
                    SimEvent.LOST_OBJECT,
                    CaptionText.subject(heap, object) + " is lost: this would " + deed
                            + " it, and the program can still reach it.");
        }
    }

    private int current(int object) {
        int at = inner(object);
        if (heap.isOldCopy(at)) {
            throw new Misuse(
                    SimEvent.FAULT,
                    CaptionText.subject(heap, at) + " has already been copied. Use its forwarding address.");
        }
        return at;
    }

    private int inner(int object) {
        if (object % ALIGNMENT != 0 || !heap.isObject(object / Heap.WORD_BYTES)) {
            throw new Misuse(
                    SimEvent.FAULT,
                    object == NULL
                            ? "NULL is no object. Test for it first."
                            : "No object lies at " + object + ". It has been freed or moved, or there never was one.");
        }
        return object / Heap.WORD_BYTES;
    }

    private static int outer(int address) {
        return address * Heap.WORD_BYTES;
    }

    private static int within(int index, int count, String what) {
        if (index < 0 || index >= count) {
            throw new Misuse(
                    SimEvent.FAULT,
                    "There is no " + what + " " + index + " among " + Counts.text(count, what) + ". The first is 0.");
        }
        return index;
    }
}
