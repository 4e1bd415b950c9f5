package org.heapspy.browse;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaThread;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.text.HolderText;
import org.heapspy.text.Printable;
import org.heapspy.text.ValueText;

/** A thread, by its position among the heap's. It opens into its frames, and each of those into its local variables. */
public record ThreadNode(int position) implements Node {
    private static final int PREVIEWED_LOCALS = 8;
    private static final Pattern REQUEST = Pattern.compile(".*Request(Facade|Wrapper)?");

    /** Threads with the same stack. */
    private record Group(ThreadMemory.Group group) implements Node {
        @Override
        public Line line(Browsing heap) {
            JavaThread first = group.first().thread();
            return Line.of(
                            first.name() + " and " + Counts.text(group.threads().size() - 1L) + " more",
                            whereIs(first),
                            Line.Opening.ON_REQUEST)
                    .counting(group.threads().size())
                    .sized(Readings.UNKNOWN, group.retainedBytes());
        }

        @Override
        public Listing children(Browsing heap) {
            return Listing.of(
                    group.threads().size(), at -> new ThreadNode(group.threads().get(at)));
        }
    }

    private record Call(String lead, ThreadMemory.Call call) implements Node {
        @Override
        public Line line(Browsing heap) {
            List<Integer> locals = call.locals().stream()
                    .limit(PREVIEWED_LOCALS)
                    .map(ThreadMemory.Local::object)
                    .toList();
            ValueText values = heap.values();
            // Values come first, since a row may have no room for the rest.
            String shown = locals.stream()
                    .sorted(Comparator.comparing(object -> values.value(object).isEmpty()))
                    .map(object -> values.value(object).orElse(values.plain(object)))
                    .distinct()
                    .collect(Collectors.joining(", "));
            return Line.of(
                            lead + HolderText.brief(call.frame()),
                            locals.stream().map(values::plain).distinct().collect(Collectors.joining(", ")),
                            locals.isEmpty() ? Line.Opening.NEVER : Line.Opening.ON_REQUEST)
                    .valued(shown)
                    .sized(Readings.UNKNOWN, call.retainedBytes() == 0 ? Readings.UNKNOWN : call.retainedBytes());
        }

        @Override
        public Listing children(Browsing heap) {
            return Listing.of(call.locals().stream()
                    .sorted(Comparator.comparingLong(local -> -local.retainedBytes()))
                    .map(Local::new)
                    .toList());
        }
    }

    /** A local variable, with its share of the frame's bytes. Its object's retained size is far less if an inner frame refers to the object's parts. */
    private record Local(ThreadMemory.Local local) implements Node {
        @Override
        public Line line(Browsing heap) {
            Line line = new ObjectNode("local", object()).line(heap);
            return line.sized(line.bytes(), local.retainedBytes() == 0 ? Readings.UNKNOWN : local.retainedBytes());
        }

        @Override
        public Listing children(Browsing heap) {
            return new ObjectNode("local", object()).children(heap);
        }

        @Override
        public int object() {
            return local.object();
        }
    }

    /** A row for each stack. The thread that ran out of memory is first, and open. */
    public static List<Node> folded(HeapAnalysis heap) {
        return ThreadMemory.of(heap).groups().stream().map(ThreadNode::of).toList();
    }

    /** The threads with all of some words, in lower case, in their names or their frames. */
    public static List<Node> matching(HeapAnalysis heap, List<String> words) {
        List<JavaThread> threads = ((JavaHeap) heap.snapshot()).threads();
        return ThreadMemory.of(heap).groups().stream()
                .<Node>flatMap(group -> {
                    String stack = group.first().thread().frames().stream()
                            .map(HolderText::of)
                            .collect(Collectors.joining(" "))
                            .toLowerCase(Locale.ROOT);
                    List<String> left =
                            words.stream().filter(word -> !stack.contains(word)).toList();
                    return left.isEmpty()
                            ? Stream.of(of(group))
                            : group.threads().stream()
                                    .filter(thread -> left.stream()
                                            .allMatch(threads.get(thread).name().toLowerCase(Locale.ROOT)::contains))
                                    .map(ThreadNode::new);
                })
                .toList();
    }

    @Override
    public Line line(Browsing heap) {
        JavaThread thread = heap.java().threads().get(position);
        boolean failed = ThreadMemory.ranOutOfMemory(thread.frames());
        return Line.of(
                        Printable.name(thread.name()),
                        (failed ? "ran out of memory " : "") + whereIs(thread),
                        failed ? Line.Opening.AT_ONCE : Line.Opening.ON_REQUEST)
                .sized(Readings.UNKNOWN, ThreadMemory.of(heap.analysis()).retainedBy(position));
    }

    @Override
    public Listing children(Browsing heap) {
        ThreadMemory.Row row = ThreadMemory.of(heap.analysis()).row(position);
        Listing calls =
                Listing.of(row.calls().size(), depth -> new Call("", row.calls().get(depth)));
        // What explains the error may lie far down a long stack.
        Optional<ThreadMemory.Call> largest = row.calls().stream()
                .max(Comparator.comparingLong(ThreadMemory.Call::retainedBytes))
                .filter(call -> row.outOfMemory() && call.retainedBytes() > 0);
        if (largest.isPresent()) {
            calls = calls.under(new Opened(new Call("Holds most: ", largest.get())));
        }
        Optional<Integer> request = row.calls().stream()
                .flatMap(call -> call.locals().stream())
                .filter(local -> REQUEST.matcher(local.className()).matches())
                .map(ThreadMemory.Local::object)
                .filter(object -> heap.values().value(object).isPresent())
                .findFirst();
        if (request.isPresent()) {
            calls = calls.under(new ObjectNode("Its request", request.get()));
        }
        return row.thread().object() == ObjectGraph.NONE
                ? calls
                : calls.above(new ObjectNode("The thread", row.thread().object()));
    }

    private static Node of(ThreadMemory.Group group) {
        return group.threads().size() == 1 ? new ThreadNode(group.threads().get(0)) : new Group(group);
    }

    private static String whereIs(JavaThread thread) {
        return (thread.virtual() ? "virtual, " : "")
                + Roles.programFrameOf(thread.frames())
                        .map(frame -> "in " + HolderText.brief(frame))
                        .orElse("no Java frames");
    }
}
