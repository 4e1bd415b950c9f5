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
 * Receives the objects and roots that a {@link HeapWalk} finds. Fields, ids, colours and forwarding addresses apply to
 * the object listed last. A null pointer is 0.
 *
 * <pre>{@code
 * heap.root("stack[0]", stack[0]);
 * heap.object(pair, 24, "Pair").field("car", car(pair)).field("cdr", cdr(pair));
 * }</pre>
 */
public final class HeapListing {
    /** Thrown to abort a walk that is stuck in a loop. */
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

    /** Lists an object, in any order. A walk that loops, as it may after a corrupt header, is aborted here. */
    public HeapListing object(long address, long bytes, String className) {
        if (endless) {
            throw new Endless();
        }
        heap.object(address, bytes, heap.name(className));
        listed = true;
        // Brent's cycle detection. The repeated object is listed before aborting, so that the client sees it twice.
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

    /** Lists an element of an array. */
    public HeapListing element(int index, long target) {
        return element(index, target, PointerKind.STRONG);
    }

    public HeapListing element(int index, long target, PointerKind kind) {
        ofObject().element(Objects.checkIndex(index, Integer.MAX_VALUE), kind, target);
        return this;
    }

    /** Gives the object an id that stays the same when it moves. */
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

    /** Lists the remembered set, as addresses of objects or of their fields. Call it even if the set is empty. */
    public HeapListing remembered(long... addresses) {
        heap.remember(0);
        LongStream.of(addresses).forEach(heap::remember);
        return this;
    }

    /** Says that the program has run since this collection started, which disables the comparison with the start. */
    public HeapListing programRan() {
        heap.trait(RuntimeHeap.Trait.PROGRAM_RAN);
        return this;
    }

    /** Null if the walk lists nothing, or exceeds a limit. */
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
            // Keep the partial listing, which shows the fault.
        }
        return listed ? heap.build().orElse(null) : null;
    }

    /** Whether the latest walk listed any object or root. */
    boolean listedAnything() {
        return listed;
    }

    private RuntimeHeapBuilder ofObject() {
        if (!heap.hasObject()) {
            throw new IllegalStateException("call object first, and then give its fields");
        }
        return heap;
    }
}
