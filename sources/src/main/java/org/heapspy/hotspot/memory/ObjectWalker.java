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
            walkRow(at, top, end, visitor);
            at = gap == null ? top : gap.getValue();
        }
    }

    private void walkRow(long bottom, long top, long end, Visitor visitor) throws IOException {
        for (long at = bottom; at < Math.min(end, top); ) {
            Found found = read(at, top);
            if (found != null) {
                visitor.object(at, found.home(), found.type(), found.bytes());
                at += found.bytes();
            } else {
                do {
                    at += Long.BYTES;
                    skippedBytes += Long.BYTES;
                } while (at < top && !isInStep(at, top));
            }
        }
    }

    private boolean isInStep(long start, long top) {
        long at = start;
        for (int count = 0; count < IN_STEP && at < top; count++) {
            boolean plausible = top - at >= jvm.headers.leastBytes()
                    && jvm.headers.isUnlocked(heap, at)
                    && jvm.classes.loaded.containsKey(jvm.headers.classOf(heap, at));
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
