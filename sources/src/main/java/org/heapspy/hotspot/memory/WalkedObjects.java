package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.DoubleConsumer;
import org.heapspy.compose.AddressIndex;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.storage.MappedArrays;

/** The objects that a walk has found in a copy of the heap, in address order. */
final class WalkedObjects {
    /** Their addresses must fit one mapped file. */
    private static final int MOST = 250_000_000;

    private static final int OBJECTS_PER_CHECK = 1 << 16;

    final MappedArrays arrays = new MappedArrays();
    final HeapCopy heap;
    final List<Integer> stackChunks = new ArrayList<>();

    private final AddressIndex index = new AddressIndex(arrays);
    private LongBuffer addresses = arrays.longs(1 << 16);
    private IntBuffer types = arrays.ints(1 << 16);
    private long skippedBytes;

    /** Copies and walks the objects that have a part between two addresses. {@code progress} may stop it by throwing. */
    WalkedObjects(FrozenMemory jvm, HeapSample sample, long from, long to, DoubleConsumer progress) throws IOException {
        List<HeapSample.Area> areas = sample.areas().stream()
                .filter(area -> area.top() > from && area.bottom() < to)
                .toList();
        long bytes = areas.stream()
                .mapToLong(area -> Math.min(to, area.top()) - Math.max(from, area.bottom()))
                .sum();
        heap = new HeapCopy(
                jvm.process,
                arrays,
                areas.isEmpty() ? 0 : areas.get(0).bottom(),
                areas.isEmpty() ? 0 : areas.get(areas.size() - 1).top(),
                bytes);
        NavigableMap<Long, Long> gaps = new VmThreads(jvm.tables, jvm.memory).gaps(jvm.headers);
        long done = 0;
        for (HeapSample.Area area : areas) {
            long before = done;
            // An area that is wanted only in part, as a space is for one tile, is walked in place.
            boolean whole = area.bottom() >= from && area.top() <= to;
            if (whole) {
                heap.add(area.bottom(), area.top());
            }
            var walker = new ObjectWalker(jvm, whole ? heap : jvm.memory, gaps, null);
            walker.walk(area, to, (address, home, type, size) -> {
                if (address + size > from) {
                    add(address, type);
                    if (!whole) {
                        heap.add(address, address + size);
                    }
                    if (size() % OBJECTS_PER_CHECK == 0) {
                        progress.accept((double) (before + address - area.bottom()) / bytes);
                    }
                }
            });
            skippedBytes += walker.skippedBytes();
            done += area.top() - area.bottom();
            progress.accept(Math.min(1, (double) done / bytes));
        }
        index.rank();
    }

    int size() {
        return index.size();
    }

    long address(int object) {
        return addresses.get(object);
    }

    int type(int object) {
        return types.get(object);
    }

    /** {@link ObjectGraph#NONE} if no object starts there. */
    int objectAt(long address) {
        return address <= 0 ? ObjectGraph.NONE : index.objectAt(address);
    }

    long skippedBytes() {
        return skippedBytes;
    }

    private void add(long address, VmClass type) throws IOException {
        int object = size();
        if (object == MOST) {
            throw new IOException("it has more than the " + Counts.text(MOST, "object") + " that heapspy reads");
        } else if (object == addresses.capacity()) {
            int room = (int) Math.min(MOST, 4L * object);
            addresses = arrays.longs(room).put(0, addresses, 0, object);
            types = arrays.ints(room).put(0, types, 0, object);
        }
        addresses.put(object, address);
        types.put(object, type.index());
        index.add(address);
        if (type.shape() == VmClass.Shape.STACK_CHUNK) {
            stackChunks.add(object);
        }
    }
}
