package org.heapspy.analysis.inspections;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.column.Bits;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaThread;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.heapspy.model.StackFrame;

/**
 * What each thread keeps alive by itself, with the share of each local variable. An object counts only if strong
 * references lead to it from that thread alone, and it counts for the outermost of the program's frames that reaches it.
 */
public final class ThreadMemory {
    /** For an object that other roots or several threads reach. Any other positive mark is a claim. */
    private static final int SHARED = -1;

    private static final Set<Root.Kind> OF_NO_THREAD =
            EnumSet.of(Root.Kind.SYSTEM_CLASS, Root.Kind.JNI_GLOBAL, Root.Kind.CLASS_FIELD, Root.Kind.OTHER);

    /** {@code retainedBytes} is 0 for an object that something else holds too. */
    public record Local(long address, String className, long retainedBytes, int object) {}

    /** {@code retainedBytes} leaves out what an outer frame holds too. */
    public record Call(StackFrame frame, List<Local> locals, long retainedBytes) {}

    /** {@code outOfMemory} is for the thread at whose error the dump was made. */
    public record Row(JavaThread thread, long retainedBytes, boolean outOfMemory, List<Call> calls) {}

    /** Threads with the same stack, as positions for {@link #row}. The first retains most. */
    public record Group(Row first, List<Integer> threads, long retainedBytes) {}

    private final JavaHeap heap;
    private final ObjectGraph graph;

    // By claim, from 1.
    private final LongColumn claimedBytes;
    private final IntColumn claimStarts;
    private final IntColumn claimDepths;

    /** By thread. Its claims end where those of the next start. */
    private final IntColumn firstClaims;

    private ThreadMemory(JavaHeap heap, DoubleConsumer progress) {
        this.heap = heap;
        graph = heap.graph();
        Columns index = graph.store().index("threads", columns -> new Search(heap, columns).run(progress));

        claimedBytes = index.longs("bytes");
        claimStarts = index.ints("starts");
        claimDepths = index.ints("depths");
        firstClaims = index.ints("first-claims");
    }

    public static ThreadMemory of(HeapAnalysis heap) {
        return heap.part(
                ThreadMemory.class, progress -> new ThreadMemory((JavaHeap) heap.snapshot(), progress), share -> {});
    }

    /** HotSpot puts the error's constructor on top of the thread that threw it. */
    public static boolean ranOutOfMemory(List<StackFrame> frames) {
        return !frames.isEmpty()
                && frames.get(0).className().equals("java.lang.OutOfMemoryError")
                && frames.get(0).method().equals("<init>");
    }

    /** The threads that retain most come first. Each is read as the stream reaches it. */
    public Stream<Row> rows() {
        return largestFirst().stream().map(this::row);
    }

    private List<Integer> largestFirst() {
        long[] retained = IntStream.range(0, heap.threads().size())
                .mapToLong(this::retainedBy)
                .toArray();
        return IntStream.range(0, retained.length)
                .boxed()
                .sorted(Comparator.comparingLong(thread -> -retained[thread]))
                .toList();
    }

    /** The thread that ran out of memory first and by itself, and then the groups that retain most. */
    public List<Group> groups() {
        Map<List<Object>, List<Integer>> byStack = largestFirst().stream()
                .collect(Collectors.groupingBy(
                        position -> {
                            JavaThread thread = heap.threads().get(position);
                            return List.of(thread.frames(), thread.virtual());
                        },
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byStack.values().stream()
                .map(threads -> new Group(
                        row(threads.get(0)),
                        threads,
                        threads.stream().mapToLong(this::retainedBy).sum()))
                .sorted(Comparator.comparing((Group group) -> !group.first.outOfMemory)
                        .thenComparingLong(group -> -group.retainedBytes))
                .toList();
    }

    public Row row(int position) {
        JavaThread thread = heap.threads().get(position);
        long[] byDepth = new long[thread.frames().size()];
        claimsOf(position)
                .filter(claim -> claimDepths.get(claim) >= 0 && claimDepths.get(claim) < byDepth.length)
                .forEach(claim -> byDepth[claimDepths.get(claim)] += claimedBytes.get(claim));
        Map<Integer, Long> bytesByStart = claimsOf(position)
                .boxed()
                .filter(claim -> claimStarts.get(claim) != thread.object())
                .collect(
                        Collectors.toMap(claim -> claimStarts.get(claim), claim -> claimedBytes.get(claim), Long::sum));
        Map<Integer, List<Local>> locals = thread.locals().stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        JavaThread.Local::depth,
                        Collectors.mapping(local -> localOf(local.object(), bytesByStart), Collectors.toList())));
        return new Row(
                thread,
                retainedBy(position),
                ranOutOfMemory(thread.frames()),
                IntStream.range(0, byDepth.length)
                        .mapToObj(depth -> new Call(
                                thread.frames().get(depth), locals.getOrDefault(depth, List.of()), byDepth[depth]))
                        .toList());
    }

    private Local localOf(int object, Map<Integer, Long> bytesByStart) {
        return new Local(
                graph.address(object),
                graph.className(graph.classOf(object)),
                bytesByStart.getOrDefault(object, 0L),
                object);
    }

    public long retainedBy(int thread) {
        return claimsOf(thread).mapToLong(claimedBytes::get).sum();
    }

    private IntStream claimsOf(int thread) {
        return IntStream.range(firstClaims.get(thread), firstClaims.get(thread + 1));
    }

    private static final class Search {
        private final JavaHeap heap;
        private final ObjectGraph graph;
        private final IntColumn marks;
        private final LongColumn bytes;
        private final IntColumn starts;
        private final IntColumn depths;
        private final IntColumn firstClaims;

        /** No search enters a thread's object but that thread's own. */
        private final Bits closed;

        /** What the roots that belong to no thread reach. */
        private final Bits global;

        private IntColumn stack;
        private int claims = 1;

        Search(JavaHeap heap, Columns columns) {
            this.heap = heap;
            graph = heap.graph();
            closed = Bits.scratch(graph.store(), graph.size());
            global = Bits.scratch(graph.store(), graph.size());
            long most = 1;
            for (JavaThread thread : heap.threads()) {
                most += thread.locals().size() + 1;
                if (thread.object() != ObjectGraph.NONE) {
                    closed.set(thread.object());
                }
            }
            marks = graph.store().ints(graph.size());
            bytes = columns.newLongs("bytes", most);
            starts = columns.newInts("starts", most);
            depths = columns.newInts("depths", most);
            firstClaims = columns.newInts("first-claims", heap.threads().size() + 1L);
            stack = graph.store().ints(1 << 12);
        }

        void run(DoubleConsumer progress) {
            Roots roots = graph.roots();
            for (int root = 0; root < roots.size(); root++) {
                if (OF_NO_THREAD.contains(roots.kind(root)) && !closed.get(roots.object(root))) {
                    global.set(roots.object(root));
                }
            }
            spreadGlobal();
            int count = heap.threads().size();
            for (int position = 0; position < count; position++) {
                progress.accept((double) position / count);
                firstClaims.set(position, claims);
                claimFor(heap.threads().get(position));
            }
            firstClaims.set(count, claims);
        }

        /** Sweeps in address order, in which most references point ahead. Only a target behind the sweep has to wait in a queue. */
        private void spreadGlobal() {
            for (int swept = 0, size = graph.size(); swept < size; swept++) {
                long waiting = global.get(swept) ? markTargets(swept, swept, 0) : 0;
                for (long next = 0; next < waiting; next++) {
                    waiting = markTargets(stack.get(next), swept, waiting);
                }
            }
        }

        /** Gives the new length of the queue. */
        private long markTargets(int object, int swept, long waiting) {
            long length = waiting;
            for (long slot = graph.firstSlot(object), end = graph.firstSlot(object + 1); slot < end; slot++) {
                int target = graph.strongTargetIn(slot);
                if (target >= 0 && !global.get(target) && !closed.get(target)) {
                    global.set(target);
                    if (target < swept) {
                        stack = stack.withRoom(length + 1, graph.store());
                        stack.set(length++, target);
                    }
                }
            }
            return length;
        }

        private void claimFor(JavaThread thread) {
            int first = claims;
            Map<Boolean, List<JavaThread.Local>> ofProgram = thread.locals().stream()
                    .filter(local -> !closed.get(local.object()))
                    .sorted(Comparator.comparingInt(local -> -local.depth()))
                    .collect(Collectors.partitioningBy(local -> local.depth() >= 0
                            && local.depth() < thread.frames().size()
                            && !Roles.isJdk(thread.frames().get(local.depth()).className())));
            for (boolean isProgram : new boolean[] {true, false}) {
                requireNonNull(ofProgram.get(isProgram)).forEach(local -> claim(local.object(), local.depth(), first));
            }
            if (thread.object() != ObjectGraph.NONE) {
                claim(thread.object(), RawHeap.ABSENT, first);
            }
        }

        private void claim(int object, int depth, int firstOfThread) {
            starts.set(claims, object);
            depths.set(claims, depth);
            spread(object, claims++, firstOfThread);
        }

        /** Whatever another thread has claimed becomes shared, with all that it leads to. So a mark changes at most twice. */
        private void spread(int start, int mark, int firstOfThread) {
            long size = 0;
            if (take(start, mark, firstOfThread)) {
                stack.set(size++, start);
            }
            while (size > 0) {
                int object = stack.get(--size);
                int own = marks.get(object);
                for (long slot = graph.firstSlot(object), end = graph.firstSlot(object + 1); slot < end; slot++) {
                    int target = graph.strongTargetIn(slot);
                    if (target >= 0 && !closed.get(target) && take(target, own, firstOfThread)) {
                        stack = stack.withRoom(size + 1, graph.store());
                        stack.set(size++, target);
                    }
                }
            }
        }

        private boolean take(int object, int mark, int firstOfThread) {
            int old = global.get(object) ? SHARED : marks.get(object);
            if (old == SHARED || (mark != SHARED && old >= firstOfThread)) {
                return false;
            }
            marks.set(object, old == 0 ? mark : SHARED);
            if (old != 0) {
                bytes.set(old, bytes.get(old) - graph.bytes(object));
            } else if (mark != SHARED) {
                bytes.set(mark, bytes.get(mark) + graph.bytes(object));
            }
            return true;
        }
    }
}
