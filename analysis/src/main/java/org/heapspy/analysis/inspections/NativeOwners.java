package org.heapspy.analysis.inspections;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.DirectBuffers;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ProcessSample;
import org.jspecify.annotations.Nullable;

/** Finds the owners of memory outside the heap. */
public final class NativeOwners {
    /** zlib's manual gives these for the window and the memory level that the JDK asks for. */
    private static final long DEFLATER_BYTES = 262 << 10;

    private static final long INFLATER_BYTES = 39 << 10;

    /** The kind of thing that is counted for an owner. */
    public enum Unit {
        BUFFER,
        MAPPED_BUFFER,
        /** Of the foreign memory API. */
        SEGMENT,
        DEFLATER,
        INFLATER,
        CLASS,
        THREAD,
        MAPPING
    }

    /**
     * One owner of one kind of memory.
     *
     * @param name of its holder, pool of threads, file or class of loader
     * @param object one of them in the snapshot, or {@link ObjectGraph#NONE}
     */
    public record Owner(
            MemoryKind kind,
            Unit unit,
            String name,
            long count,
            long bytes,
            @Nullable Holder holder,
            int object) {
        /** Buffers count with their capacities, of which less may be resident. */
        public boolean isEstimate() {
            return unit != Unit.BUFFER && unit != Unit.SEGMENT && unit != Unit.THREAD && unit != Unit.MAPPING;
        }

        private Owner plus(Owner other) {
            return new Owner(kind, unit, name, count + other.count, bytes + other.bytes, holder, object);
        }
    }

    private final Map<List<Object>, Owner> owners = new LinkedHashMap<>();

    private NativeOwners() {}

    /** The largest first. Only threads and files are known without a snapshot. It waits for the snapshot's holders. */
    public static List<Owner> of(ProcessSample sample, @Nullable HeapAnalysis snapshot) {
        var found = new NativeOwners();
        for (ProcessSample.PageRun run : sample.map()) {
            if (run.kind() == MemoryKind.STACKS) {
                found.add(run, Unit.THREAD, run.name().replaceFirst("\\d.*", "*"));
            } else if (run.kind() == MemoryKind.FILES) {
                found.add(run, Unit.MAPPING, run.name());
            }
        }
        if (snapshot != null) {
            JavaHeap.of(snapshot.snapshot())
                    .ifPresent(heap -> heap.whileUnchanged(() -> found.add(sample, snapshot, heap)));
        }
        return found.owners.values().stream()
                .sorted(Comparator.comparingLong(Owner::bytes).reversed())
                .toList();
    }

    /** The first buffer that owns memory in a run of pages. */
    public static OptionalInt bufferIn(ProcessSample.PageRun run, HeapAnalysis snapshot) {
        JavaHeap heap = JavaHeap.of(snapshot.snapshot()).orElseThrow();
        IntStream.Builder found = IntStream.builder();
        DirectBuffers.of(snapshot).forEach((object, bytes) -> {
            long offset = heap.primitive(object, "address").orElse(0) - run.address();
            if (bytes > 0 && offset >= 0 && offset < run.bytes()) {
                found.add(object);
            }
        });
        return found.build().findFirst();
    }

    private NativeOwners add(ProcessSample sample, HeapAnalysis snapshot, JavaHeap heap) {
        DirectBuffers.of(snapshot).forEach((object, bytes) -> {
            boolean hasCleaner = heap.reference(object, "cleaner") != ObjectGraph.NONE;
            if (bytes > 0) {
                // Netty and others call malloc themselves, and wrap the block in a buffer that the JDK does not count.
                add(snapshot, object, hasCleaner ? MemoryKind.DIRECT_BUFFERS : MemoryKind.MALLOC, Unit.BUFFER, bytes);
            } else if (hasCleaner && heap.reference(object, "fd") != ObjectGraph.NONE) {
                add(
                        snapshot,
                        object,
                        MemoryKind.FILES,
                        Unit.MAPPED_BUFFER,
                        heap.primitive(object, "capacity").orElse(0));
            }
        });
        addSegments(snapshot, heap);
        addStreams(snapshot, heap, "java.util.zip.Deflater", Unit.DEFLATER, DEFLATER_BYTES);
        addStreams(snapshot, heap, "java.util.zip.Inflater", Unit.INFLATER, INFLATER_BYTES);
        List<Loaders.Loader> loaders = Loaders.of(snapshot).all();
        long classes =
                loaders.stream().mapToLong(loader -> loader.classes().size()).sum();
        for (Loaders.Loader loader : loaders) {
            long count = loader.classes().size();
            long share = sample.bytesOf(MemoryKind.METASPACE) * count / classes;
            add(new Owner(MemoryKind.METASPACE, Unit.CLASS, loader.className(), count, share, null, loader.object()));
        }
        return this;
    }

    /** A slice lies within its parent, a closed arena has freed its memory, and a segment of the global scope may be only a view. */
    private void addSegments(HeapAnalysis snapshot, JavaHeap heap) {
        ToLongFunction<Integer> start =
                segment -> heap.primitive(segment, "min").orElse(0);
        ToLongFunction<Integer> length =
                segment -> heap.primitive(segment, "length").orElse(0);
        List<Integer> segments = snapshot.graph()
                .instancesOf(
                        type -> snapshot.graph().className(type).equals("jdk.internal.foreign.NativeMemorySegmentImpl"))
                .filter(segment -> {
                    int scope = heap.reference(segment, "scope");
                    return scope != ObjectGraph.NONE
                            && !heap.classOf(scope).isOrExtends("jdk.internal.foreign.GlobalSession")
                            && (int) heap.primitive(scope, "state").orElse(-1) >= 0;
                })
                .boxed()
                .sorted(Comparator.comparingLong(start)
                        .thenComparing(Comparator.comparingLong(length).reversed()))
                .toList();
        long counted = 0;
        for (int segment : segments) {
            if (start.applyAsLong(segment) >= counted) {
                add(snapshot, segment, MemoryKind.MALLOC, Unit.SEGMENT, length.applyAsLong(segment));
                counted = start.applyAsLong(segment) + length.applyAsLong(segment);
            }
        }
    }

    private void addStreams(HeapAnalysis snapshot, JavaHeap heap, String className, Unit unit, long bytes) {
        snapshot.graph()
                .instancesOf(type -> heap.classes().get(type).isOrExtends(className))
                .filter(stream -> heap.primitive(heap.reference(stream, "zsRef"), "address")
                                .orElse(0)
                        != 0)
                .forEach(stream -> add(snapshot, stream, MemoryKind.MALLOC, unit, bytes));
    }

    /** An object with no path keeps its native memory until a collection finds it. It has no holder and no name. */
    private void add(HeapAnalysis snapshot, int object, MemoryKind kind, Unit unit, long bytes) {
        Holder holder = Holders.of(snapshot).of(object).orElse(null);
        add(new Owner(kind, unit, holder == null ? "" : holder.name(), 1, bytes, holder, object));
    }

    private void add(ProcessSample.PageRun run, Unit unit, String name) {
        add(new Owner(run.kind(), unit, name, 1, run.residentBytes(), null, ObjectGraph.NONE));
    }

    private void add(Owner owner) {
        owners.merge(List.of(owner.kind, owner.unit, owner.name), owner, Owner::plus);
    }
}
