package org.heapspy.server;

import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Limits;
import org.heapspy.model.PointerKind;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a {@link HeapWalk} finds. Fields, an id, a colour and a forwarding address are those of the object that was listed
 * last. A null pointer is 0.
 *
 * <pre>{@code
 * heap.root("stack[0]", stack[0]);
 * heap.object(pair, 24, "Pair").field("car", car(pair)).field("cdr", cdr(pair));
 * }</pre>
 */
public final class HeapListing {
    /** Ends a walk that would not end by itself. */
    private static final class Endless extends Error {
        private static final long serialVersionUID = 1;

        Endless() {
            super(null, null, false, false);
        }
    }

    private final RuntimeHeapBuilder heap = new RuntimeHeapBuilder();
    private boolean listed;
    private long objects;
    private long landmark;
    private boolean endless;

    HeapListing() {}

    /** In any order. A walk that keeps coming back to the same objects, as a damaged header can make it, is ended here. */
    public HeapListing object(long address, long bytes, String className) {
        if (endless) {
            throw new Endless();
        }
        heap.object(address, bytes, heap.name(className));
        listed = true;
        // Brent's way to find a ring. The object is listed first, so that the client sees it twice.
        endless = (objects > 0 && address == landmark) || objects == Limits.RUNTIME_OBJECTS;
        landmark = Long.bitCount(++objects) == 1 ? address : landmark;
        return this;
    }

    public HeapListing field(String name, long target) {
        return field(name, target, PointerKind.STRONG);
    }

    public HeapListing field(String name, long target, PointerKind kind) {
        ofObject().field(heap.name(name), kind, target);
        return this;
    }

    /** Of an array. */
    public HeapListing element(int index, long target) {
        return element(index, target, PointerKind.STRONG);
    }

    public HeapListing element(int index, long target, PointerKind kind) {
        ofObject().element(Objects.checkIndex(index, Integer.MAX_VALUE), kind, target);
        return this;
    }

    /** What stays the same when the object moves. */
    public HeapListing id(long id) {
        ofObject().id(id);
        return this;
    }

    public HeapListing colour(GcHeader.Colour colour) {
        ofObject().colour(colour);
        return this;
    }

    /** The address of the object's copy. */
    public HeapListing forward(long address) {
        ofObject().forward(address);
        return this;
    }

    public HeapListing root(String name, long target) {
        return root(name, target, PointerKind.STRONG);
    }

    public HeapListing root(String name, long target, PointerKind kind) {
        heap.root(name, kind, target);
        listed = true;
        return this;
    }

    /** The remembered set, by the addresses of its objects or of their fields. Call it for an empty one too. */
    public HeapListing remembered(long... addresses) {
        heap.remember(0);
        LongStream.of(addresses).forEach(heap::remember);
        return this;
    }

    /** Says that the program has run since this collection started, so that the heap is not compared with the one then. */
    public HeapListing programRan() {
        heap.trait(RuntimeHeap.Trait.PROGRAM_RAN);
        return this;
    }

    @Nullable
    RuntimeHeap take(HeapWalk walk, int event, List<Integer> youngSpaces) {
        heap.discard();
        listed = false;
        endless = false;
        objects = 0;
        youngSpaces.forEach(heap::youngSpace);
        try {
            walk.walk(event, this);
        } catch (Endless ended) {
            // What has been listed shows the fault.
        }
        return listed ? heap.build().orElse(null) : null;
    }

    private RuntimeHeapBuilder ofObject() {
        if (!heap.hasObject()) {
            throw new IllegalStateException("call object first, and then give its fields");
        }
        return heap;
    }
}
