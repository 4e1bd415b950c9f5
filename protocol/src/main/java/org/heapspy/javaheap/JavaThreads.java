package org.heapspy.javaheap;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.heapspy.model.StackFrame;
import org.jspecify.annotations.Nullable;

/** The threads of a heap. There may be millions, so each is read when it is asked for. */
final class JavaThreads extends AbstractList<JavaThread> {
    private final JavaHeap heap;
    private final RawHeap raw;
    private final RootTable table;

    /** Caches the last stack, since one thread's locals are usually requested one after another. */
    private volatile Map.Entry<Integer, List<StackFrame>> lastStack = Map.entry(RawHeap.ABSENT, List.of());

    JavaThreads(JavaHeap heap, RawHeap raw, RootTable table) {
        this.heap = heap;
        this.raw = raw;
        this.table = table;
    }

    @Override
    public int size() {
        return raw.threads();
    }

    @Override
    public JavaThread get(int thread) {
        int object = table.objectOf(thread);
        return new JavaThread(
                object,
                nameOf(thread),
                object != ObjectGraph.NONE && heap.classOf(object).isOrExtends("java.lang.BaseVirtualThread"),
                framesOf(thread),
                table.localsOf(thread)
                        .mapToObj(row -> new JavaThread.Local(table.kind(row), table.depth(row), table.object(row)))
                        .toList());
    }

    int objectOf(int thread) {
        return table.objectOf(thread);
    }

    Roots roots() {
        return new Roots() {
            @Override
            public int size() {
                return table.roots();
            }

            @Override
            public Root get(int root) {
                int row = table.rowOfRoot(root);
                return new Root(
                        table.kind(row),
                        table.thread(row) == RawHeap.ABSENT ? "" : nameOf(table.thread(row)),
                        frameOf(row),
                        table.object(row));
            }

            @Override
            public int object(int root) {
                return table.object(table.rowOfRoot(root));
            }

            @Override
            public Root.Kind kind(int root) {
                return table.kind(table.rowOfRoot(root));
            }

            /**
             * A thread's local variables are consecutive roots, with the outermost frame's last. So this sorts only each
             * thread's last root, by the thread's id, and walks back from there.
             */
            @Override
            public IntStream localVariables() {
                return super.localVariables()
                        .filter(root -> !areLocalsOfOneThread(root, root + 1))
                        .mapToLong(last -> (long) idOf(threadOf(last)) << Integer.SIZE | last)
                        .sorted()
                        .mapToInt(key -> (int) key)
                        .flatMap(last ->
                                IntStream.iterate(last, root -> areLocalsOfOneThread(last, root), root -> root - 1));
            }

            private boolean areLocalsOfOneThread(int local, int other) {
                return other >= 0
                        && other < size()
                        && kind(other) == Root.Kind.LOCAL_VARIABLE
                        && threadOf(other) == threadOf(local);
            }

            private int threadOf(int root) {
                return table.thread(table.rowOfRoot(root));
            }
        };
    }

    Optional<StackSlot> slotOf(int row) {
        int thread = table.thread(row);
        if (thread == RawHeap.ABSENT || table.kind(row) == Root.Kind.THREAD) {
            return Optional.empty();
        }
        int depth = table.depth(row);
        List<StackFrame> frames = depth < 0 ? List.of() : framesOf(thread);
        return Optional.of(new StackSlot(
                thread, depth >= 0 && depth < frames.size() ? frames.subList(depth, frames.size()) : List.of()));
    }

    Optional<StackSlot> slotOfRoot(int root) {
        return slotOf(table.rowOfRoot(root));
    }

    @Nullable
    StackFrame frameOf(int row) {
        return slotOf(row).flatMap(slot -> slot.callers().stream().findFirst()).orElse(null);
    }

    List<StackFrame> framesOf(int thread) {
        Map.Entry<Integer, List<StackFrame>> last = lastStack;
        if (last.getKey() != thread) {
            last = Map.entry(thread, JavaHeap.readOr(List.of(), raw, () -> raw.frames(thread)));
            lastStack = last;
        }
        return last.getValue();
    }

    /** Java numbers threads as it creates them. A thread whose id is unknown counts as the newest. */
    private int idOf(int thread) {
        long id = thread == RawHeap.ABSENT
                ? -1
                : JavaHeap.readOr(
                        -1L,
                        raw,
                        () -> heap.primitive(table.objectOf(thread), "tid").orElse(-1));
        return id < 0 ? Integer.MAX_VALUE : (int) Math.min(id, Integer.MAX_VALUE);
    }

    private String nameOf(int thread) {
        return JavaHeap.readOr(
                "",
                raw,
                () -> heap.text(heap.reference(table.objectOf(thread), "name"), JavaHeap.LONGEST_TEXT)
                        // A dump whose values are blanked keeps only the length of a name.
                        .filter(name -> name.chars().anyMatch(character -> character != 0))
                        .orElse(""));
    }
}
