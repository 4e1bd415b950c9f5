package org.heapspy.analysis.holders;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.LongMap;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/** Counts the native memory of direct buffers, once for each block. A slice, a duplicate and a mapped file own none. */
public final class DirectBuffers {
    private final @Nullable JavaHeap heap;
    private final ShortestPaths paths;
    private final Roles roles;

    private final boolean[] classes;
    private final int[] buffers;
    private final long[] bytes;

    private DirectBuffers(HeapAnalysis analysis) {
        ObjectGraph graph = analysis.graph();
        classes = new boolean[graph.classes().size()];
        paths = analysis.paths();
        roles = Roles.of(analysis);
        heap = JavaHeap.of(analysis.snapshot()).orElse(null);
        if (heap != null) {
            heap.classes().forEach(type -> classes[type.index()] = type.isOrExtends("java.nio.DirectByteBuffer"));
        }
        buffers =
                graph.instancesOf(type -> classes[type]).filter(paths::hasPath).toArray();
        var blocks = new LongMap();
        bytes = IntStream.of(buffers).mapToLong(buffer -> take(buffer, blocks)).toArray();
    }

    public static DirectBuffers of(HeapAnalysis heap) {
        return heap.part(DirectBuffers.class, progress -> new DirectBuffers(heap), share -> {});
    }

    public interface Visitor {
        void buffer(int object, long bytes);
    }

    boolean isBufferClass(int type) {
        return classes[type];
    }

    /** Visits each direct buffer that has a path. */
    public void forEach(Visitor visitor) {
        IntStream.range(0, buffers.length).forEach(at -> visitor.buffer(buffers[at], bytes[at]));
    }

    /** The bytes that an object owns, unless another buffer has already been counted for them. */
    private long take(int object, LongMap blocks) {
        if (heap == null
                || Stream.of("att", "fd", "segment")
                        .anyMatch(field -> heap.reference(object, field) != ObjectGraph.NONE)) {
            return 0;
        }
        long address = heap.primitive(object, "address").orElse(0);
        if (address == 0 || blocks.get(address) != LongMap.ABSENT || !ownsItsBlock(heap, object)) {
            return 0;
        }
        blocks.put(address, 0);
        return Math.max(0, heap.primitive(object, "capacity").orElse(0));
    }

    private boolean ownsItsBlock(JavaHeap java, int buffer) {
        int cleaner = java.reference(buffer, "cleaner");
        if (cleaner != ObjectGraph.NONE) {
            // A cleaner that has run has unlinked itself from the JDK's list, and points to itself.
            return java.reference(cleaner, "prev") != cleaner;
        }
        // Libraries such as Netty free their own blocks. The JDK's buffers with no cleaner are views of mapped files,
        // such as its modules.
        int owner = paths.parent(buffer);
        return owner == ObjectGraph.NONE || roles.of(owner) != Roles.Role.JDK;
    }
}
