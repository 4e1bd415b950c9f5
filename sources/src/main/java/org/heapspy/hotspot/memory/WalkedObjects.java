package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.DoubleConsumer;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.Counts;
import org.heapspy.model.Extent;
import org.heapspy.model.Limits;
import org.heapspy.model.ObjectList;
import org.heapspy.storage.ScratchColumns;

/** The objects that a walk has found in a copy of the heap, in address order. */
final class WalkedObjects {

    private static final int OBJECTS_PER_CHECK = 1 << 16;

    final HeapCopy heap;

    private final ColumnStore store = new ScratchColumns();
    private LongColumn addresses = store.longs(1 << 16);
    private IntColumn types = store.ints(1 << 16);
    private IntColumn sizes = store.ints(1 << 16);
    private int count;
    private long skippedBytes;

    private WalkedObjects(HeapCopy heap) {
        this.heap = heap;
    }

    /** Walks a copy of the whole heap. {@code progress} may stop it by throwing. */
    static WalkedObjects in(HeapCopy heap, VmRoots roots, HeapSample sample, DoubleConsumer progress)
            throws IOException {
        var walked = new WalkedObjects(heap);
        var walker = new ObjectWalker(roots.jvm, heap, roots.gaps, null);
        double bytes = sample.areaBytes();
        long done = 0;
        for (HeapSample.Area area : sample.areas()) {
            long before = done;
            walker.walk(area, area.top(), (address, home, type, size) -> {
                walked.add(address, type, size);
                if (walked.count % OBJECTS_PER_CHECK == 0) {
                    progress.accept((before + address - area.bottom()) / bytes);
                }
            });
            done += area.top() - area.bottom();
        }
        walked.skippedBytes = walker.skippedBytes();
        roots.jvm.classes.readMirroredIn(0, Long.MAX_VALUE);
        return walked;
    }

    /** Copies and walks the objects that overlap an address range. The JVM must stay frozen until this returns. */
    static WalkedObjects between(FrozenMemory jvm, HeapSample sample, long from, long to) throws IOException {
        var heap = new HeapCopy(jvm.process, new CopyPages(to - from), sample.areas());
        var walked = new WalkedObjects(heap);
        NavigableMap<Long, Long> gaps = new VmThreads(jvm.tables, jvm.memory).gaps(jvm.headers);
        for (HeapSample.Area area : sample.areas()) {
            if (area.top() <= from || area.bottom() >= to) {
                continue;
            }
            // If only part of an area is needed, as for one tile of a space, walk it in the JVM's memory.
            boolean whole = area.bottom() >= from && area.top() <= to;
            if (whole) {
                heap.add(area.bottom(), area.top());
            }
            var walker = new ObjectWalker(jvm, whole ? heap : jvm.memory, gaps, null);
            walker.walk(area, to, (address, home, type, size) -> {
                if (address + size > from) {
                    walked.add(address, type, size);
                    if (!whole) {
                        heap.add(address, address + size);
                    }
                }
            });
            walked.skippedBytes += walker.skippedBytes();
        }
        jvm.classes.readMirroredIn(from, to);
        return walked;
    }

    ObjectList list(List<VmClass> classes, List<Extent> extents) {
        return new ObjectList(
                new ObjectList.Table(count, addresses, types, sizes),
                classes.stream().map(type -> type.raw().identity()).toList(),
                extents,
                store);
    }

    long skippedBytes() {
        return skippedBytes;
    }

    private void add(long address, VmClass type, long bytes) throws IOException {
        if (count == Limits.OBJECTS) {
            throw new IOException(
                    "it has more than the " + Counts.text(Limits.OBJECTS, "object") + " that heapspy reads");
        }
        addresses = addresses.withRoom(count + 1L, store);
        types = types.withRoom(count + 1L, store);
        sizes = sizes.withRoom(count + 1L, store);
        addresses.set(count, address);
        types.set(count, type.index());
        sizes.set(count++, ObjectList.packed(bytes));
    }
}
