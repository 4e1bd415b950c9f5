package org.heapspy.hotspot.memory;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;

/** Finds the virtual threads in a copy of the heap, and the stack chunks that hold their frames. */
final class VirtualThreads {
    static final String CONTINUATION = "jdk.internal.vm.Continuation";

    private static final int HAS_BITMAP = 1 << 4;

    /** A stack chunk, whose frames lie from {@code sp} up to {@code bottom}. */
    record Chunk(StackWords words, long sp, long bottom) {}

    private final Memory heap;
    private final ObjectHeaders headers;
    private final ObjectList objects;
    private final VmClass threadClass;
    private final VmClass chunkClass;
    private final long continuationAt;
    private final long tailAt;
    private final long parentAt;
    private final long sizeAt;
    private final long spAt;
    private final long flagsAt;

    /** Earlier JDKs have the size of the last frame's arguments in place of the bottom. */
    private final boolean hasBottom;

    private final long bottomAt;
    private final BitSet visited = new BitSet();

    private VirtualThreads(Memory heap, ObjectHeaders headers, ObjectList objects, List<VmClass> classes) {
        this.heap = heap;
        this.headers = headers;
        this.objects = objects;
        threadClass = named(classes, JavaHeap.VIRTUAL_THREAD).orElseThrow();
        chunkClass = named(classes, StackChunks.CLASS).orElseThrow();
        continuationAt = threadClass.offsetOf("cont");
        tailAt = named(classes, CONTINUATION).orElseThrow().offsetOf("tail");
        parentAt = chunkClass.offsetOf("parent");
        sizeAt = chunkClass.offsetOf(StackChunks.WORDS);
        spAt = chunkClass.offsetOf("sp");
        flagsAt = chunkClass.offsetOf("flags");
        hasBottom = chunkClass.raw().fields().stream()
                .anyMatch(field -> field.name().equals("bottom"));
        bottomAt = chunkClass.offsetOf(hasBottom ? "bottom" : "argsize");
    }

    /** Empty if the JDK has no virtual threads. */
    static Optional<VirtualThreads> in(Memory heap, ObjectHeaders headers, ObjectList objects, List<VmClass> classes) {
        return List.of(JavaHeap.VIRTUAL_THREAD, CONTINUATION, StackChunks.CLASS).stream()
                        .allMatch(name -> named(classes, name).isPresent())
                ? Optional.of(new VirtualThreads(heap, headers, objects, classes))
                : Optional.empty();
    }

    /** Visits the thread's chunks, the innermost first. No chunk is visited twice. */
    void forEachChunk(long thread, Consumer<Chunk> visitor) {
        int object = objects.startingAt(thread);
        if (isUnvisited(object, threadClass)) {
            visited.set(object);
            int chunk = tailOf(thread);
            while (isUnvisited(chunk, chunkClass)) {
                visit(chunk, visitor);
                chunk = follow(objects.address(chunk) + parentAt);
            }
        }
    }

    /** Visits the unvisited virtual threads that have frames in the heap. New and terminated threads have none. */
    void forEachParked(LongConsumer action) {
        for (int object = 0; object < objects.size(); object++) {
            if (isUnvisited(object, threadClass) && tailOf(objects.address(object)) != ObjectGraph.NONE) {
                action.accept(objects.address(object));
            }
        }
    }

    /** Visits the remaining chunks, which belong to continuations that the program runs directly. */
    void forEachOtherChunk(Consumer<Chunk> visitor) {
        for (int object = 0; object < objects.size(); object++) {
            if (isUnvisited(object, chunkClass)) {
                visit(object, visitor);
            }
        }
    }

    private void visit(int object, Consumer<Chunk> visitor) {
        visited.set(object);
        long chunk = objects.address(object);
        long start = chunk + chunkClass.headerBytes();
        long end = start + bytes(chunk + sizeAt);
        long sp = start + bytes(chunk + spAt);
        long bottom = hasBottom ? start + bytes(chunk + bottomAt) : end - bytes(chunk + bottomAt);
        if (start <= sp && sp < bottom && bottom <= end) {
            long bitmap = (heap.u1(chunk + flagsAt) & HAS_BITMAP) == 0 ? 0 : end;
            visitor.accept(new Chunk(new StackWords(heap, headers, start, end, bitmap), sp, bottom));
        }
    }

    private int tailOf(long thread) {
        int continuation = follow(thread + continuationAt);
        return continuation == ObjectGraph.NONE || objects.bytes(continuation) <= tailAt
                ? ObjectGraph.NONE
                : follow(objects.address(continuation) + tailAt);
    }

    private int follow(long field) {
        long address = headers.reference(heap, field);
        return address == 0 ? ObjectGraph.NONE : objects.startingAt(address);
    }

    private boolean isUnvisited(int object, VmClass type) {
        return object != ObjectGraph.NONE && objects.classOf(object) == type.index() && !visited.get(object);
    }

    private long bytes(long countOfWords) {
        return (long) Long.BYTES * heap.i4(countOfWords);
    }

    private static Optional<VmClass> named(List<VmClass> classes, String name) {
        return classes.stream().filter(type -> type.name().equals(name)).findFirst();
    }
}
