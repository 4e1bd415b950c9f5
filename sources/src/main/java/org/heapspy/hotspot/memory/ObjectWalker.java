package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import org.heapspy.model.GcHeader;
import org.jspecify.annotations.Nullable;

/** Walks contiguous objects, using each object's size to find the next. */
final class ObjectWalker {
    /** After an unreadable stretch, this many valid objects in a row show that the walk has resynchronised. */
    private static final int IN_STEP = 4;

    interface Visitor {
        /** {@code home} is where the object now is, which is its address unless it has been forwarded. */
        void object(long address, long home, VmClass type, long bytes) throws IOException;
    }

    private final FrozenMemory jvm;
    private final Memory heap;
    private final NavigableMap<Long, Long> gaps;
    private final @Nullable HeapSample forwardedInto;
    private long skippedBytes;

    private record Found(long home, VmClass type, long bytes) {}

    /** Pass {@code forwardedInto} when walking evacuated memory, where a header may hold a forwarding address. */
    ObjectWalker(FrozenMemory jvm, Memory heap, NavigableMap<Long, Long> gaps, @Nullable HeapSample forwardedInto) {
        this.jvm = jvm;
        this.heap = heap;
        this.gaps = gaps;
        this.forwardedInto = forwardedInto;
    }

    /** The bytes that could not be parsed as objects. */
    long skippedBytes() {
        return skippedBytes;
    }

    /** Visits the objects of an area that start before {@code end}. */
    void walk(HeapSample.Area area, long end, Visitor visitor) throws IOException {
        if (area.generation() == GcHeader.Generation.LARGE) {
            Found only = read(area.bottom(), area.top());
            if (only != null) {
                visitor.object(area.bottom(), only.home(), only.type(), only.bytes());
            } else if (jvm.headers.classOf(heap, area.bottom()) != 0) {
                // With no class, the area is the allocation that waits for this pause, and is not counted as skipped.
                skippedBytes += area.top() - area.bottom();
            }
            return;
        }
        for (long at = area.bottom(); at < Math.min(end, area.top()); ) {
            Map.Entry<Long, Long> gap = gaps.ceilingEntry(at);
            long top = gap == null ? area.top() : Math.min(gap.getKey(), area.top());
            walkRow(at, top, end, area.generation() != GcHeader.Generation.EDEN && forwardedInto == null, visitor);
            at = gap == null ? top : gap.getValue();
        }
    }

    private void walkRow(long bottom, long top, long end, boolean mayHoldDead, Visitor visitor) throws IOException {
        for (long at = bottom; at < Math.min(end, top); ) {
            Found found = read(at, top);
            if (found != null) {
                visitor.object(at, found.home(), found.type(), found.bytes());
                at += found.bytes();
            } else if (mayHoldDead && looksLikeHeader(at, top)) {
                at = afterUnloaded(at, top);
            } else {
                do {
                    at += Long.BYTES;
                    skippedBytes += Long.BYTES;
                } while (at < top && !isInStep(at, top));
            }
        }
    }

    /**
     * G1 on JDK 17 unloads a class and leaves its dead instances where they lie, with no size to be found. They are garbage, so
     * nothing is lost by skipping them. Live objects may lie singly between them.
     */
    private long afterUnloaded(long start, long top) {
        for (long at = start + jvm.headers.leastBytes(); top - at >= jvm.headers.leastBytes(); at += Long.BYTES) {
            Found found = hasLoadedClass(at, top) ? read(at, top) : null;
            long next = found == null ? 0 : at + found.bytes();
            if (found != null && (next == top || hasLoadedClass(next, top) || looksLikeHeader(next, top))) {
                return at;
            }
        }
        return top;
    }

    private boolean hasLoadedClass(long at, long top) {
        return top - at >= jvm.headers.leastBytes() && jvm.classes.loaded.containsKey(jvm.headers.classOf(heap, at));
    }

    private boolean looksLikeHeader(long at, long top) {
        return top - at >= jvm.headers.leastBytes()
                && jvm.headers.isUnlocked(heap, at)
                && jvm.headers.classOf(heap, at) != 0;
    }

    private boolean isInStep(long start, long top) {
        long at = start;
        for (int count = 0; count < IN_STEP && at < top; count++) {
            boolean plausible = hasLoadedClass(at, top) && jvm.headers.isUnlocked(heap, at);
            Found found = plausible ? read(at, top) : null;
            if (found == null) {
                return false;
            }
            at += found.bytes();
        }
        return true;
    }

    private @Nullable Found read(long address, long top) {
        try {
            long copy = forwardedInto == null ? 0 : jvm.headers.forwardee(heap, address);
            if (copy != 0 && requireNonNull(forwardedInto).areaAt(copy) == null) {
                return null;
            }
            long home = copy == 0 ? address : copy;
            VmClass type = jvm.classes.at(jvm.headers.classOf(heap, home));
            long bytes = type == null ? 0 : jvm.sizer.bytes(heap, home, type);
            return type != null && bytes > 0 && bytes >= type.headerBytes() && bytes <= top - address
                    ? new Found(home, type, bytes)
                    : null;
        } catch (TornReadException beyondTheHeap) {
            return null;
        }
    }
}
