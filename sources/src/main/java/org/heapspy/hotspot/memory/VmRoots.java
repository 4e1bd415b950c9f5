package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;

/** What a frozen JVM holds from outside its heap, by address. */
record VmRoots(List<VmRoots.Stack> threads) {
    static final VmRoots NONE = new VmRoots(List.of());

    record Stack(long thread, List<StackFrame> frames, long[] handles, long[] possible) {}

    static VmRoots read(FrozenMemory jvm, WalkedObjects objects) {
        return new VmRoots(Stream.concat(
                        new VmThreads(jvm.tables, jvm.memory).stacks(jvm.headers),
                        objects.virtualThreads.stream().map(thread -> parked(jvm, objects.heap, thread)))
                .toList());
    }

    void visit(RawHeap.RootVisitor visitor) {
        for (int thread = 0; thread < threads.size(); thread++) {
            Stack stack = threads.get(thread);
            visitor.root(Root.Kind.THREAD, stack.thread, thread, RawHeap.ABSENT);
            for (long address : stack.handles) {
                visitor.root(Root.Kind.JNI_LOCAL, address, thread, RawHeap.ABSENT);
            }
            for (long address : stack.possible) {
                visitor.root(Root.Kind.POSSIBLE, address, thread, RawHeap.ABSENT);
            }
        }
    }

    private static Stack parked(FrozenMemory jvm, Memory heap, long thread) {
        LongFunction<VmClass> classOf =
                object -> requireNonNull(jvm.classes.at(jvm.headers.classOf(jvm.memory, object)));
        long cont = jvm.headers.reference(heap, thread + classOf.apply(thread).offsetOf("cont"));
        long chunk = cont == 0
                ? 0
                : jvm.headers.reference(
                        heap,
                        cont
                                + jvm.classes
                                        .all
                                        .get(classOf.apply(cont).raw().superclass())
                                        .offsetOf("tail"));
        long start = chunk == 0 ? 0 : chunk + classOf.apply(chunk).headerBytes();
        long end = chunk == 0
                ? 0
                : start
                        + (long) Long.BYTES
                                * heap.i4(chunk + classOf.apply(chunk).offsetOf(StackChunks.WORDS));
        return new Stack(
                thread,
                List.of(),
                new long[0],
                VmThreads.possibleReferences(heap, jvm.headers, start, end)
                        .distinct()
                        .toArray());
    }
}
