package org.heapspy.text;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ClassPaths;
import org.heapspy.analysis.objects.GarbageReason;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.model.Sighting;

/** The words for objects, roots and paths. */
public final class ObjectText {
    public static final String ONLY_ONE_TILE = "Only this tile has been read. Read all objects to see what is alive.";

    private static final int STEPS_AT_EACH_END = 4;

    private ObjectText() {}

    public static String address(long address) {
        return "0x" + Long.toHexString(address);
    }

    /** As little as tells it from its neighbours: its name, its number in a simulation, or else its class. */
    public static String brief(ObjectGraph graph, int object) {
        if (!graph.name(object).isEmpty()) {
            return graph.isClass(object) ? simpleName(graph.name(object)) : Printable.line(graph.name(object));
        }
        return graph.collector().isPresent()
                ? Long.toString(Math.abs(graph.identity(object)))
                : simpleName(graph.className(graph.classOf(object)));
    }

    public static String title(ObjectGraph graph, int object) {
        if (graph.isClass(object)) {
            return "class " + brief(graph, object);
        }
        return graph.name(object).isEmpty() && graph.collector().isPresent()
                ? Printable.line(graph.className(graph.classOf(object))) + " " + brief(graph, object)
                : brief(graph, object);
    }

    public static String simpleName(String className) {
        return Printable.name(className.substring(className.lastIndexOf('.') + 1));
    }

    public static String of(Root root) {
        String kind = switch (root.kind()) {
            case VARIABLE -> "root " + root.name();
            case NEW_OBJECT -> "new object, not yet stored";
            case SYSTEM_CLASS -> "system class";
            case LOCAL_VARIABLE -> "local variable";
            case THREAD -> "thread";
            case JNI_GLOBAL -> "JNI global";
            case JNI_LOCAL -> "JNI local";
            case NATIVE_STACK -> "native stack";
            case MONITOR -> "held monitor";
            case POSSIBLE -> "possible root";
            case OTHER -> "root of the JVM";
        };
        String thread = root.kind() == Root.Kind.VARIABLE || root.name().isEmpty()
                ? ""
                : (root.kind() == Root.Kind.THREAD ? " " : " of thread ") + root.name();
        return Printable.line(kind + thread + (root.frame().isEmpty() ? "" : " in " + root.frame()));
    }

    /** By its static field, or else by its class and its root. */
    public static String of(Holder holder) {
        if (holder.field().isEmpty()) {
            return simpleName(holder.className()) + " of a " + of(holder.root());
        }
        int field = holder.field().lastIndexOf('.');
        return Printable.line(holder.field().substring(holder.field().lastIndexOf('.', field - 1) + 1));
    }

    /** As in {@code system class › Shop.SESSIONS › HashMap.table › HashMap$Node[]}. */
    public static String of(ObjectGraph graph, ClassPaths.Route route) {
        return Stream.concat(
                        Stream.of(of(route.root())),
                        route.steps().stream()
                                .map(step -> step.reference() == ObjectGraph.NONE
                                        ? title(graph, step.object())
                                        : reference(graph, step.object(), step.reference())))
                .collect(Collectors.joining(" › "));
    }

    /** What leads to a step of a path: its root, or a field of the object before. */
    public static String via(ObjectGraph graph, ShortestPaths.Path path, int step) {
        return step == 0
                ? of(path.root())
                : graph.referenceName(
                        path.steps().get(step - 1).object(),
                        path.steps().get(step).reference());
    }

    /** As in {@code A.next}. */
    public static String reference(ObjectGraph graph, int object, int reference) {
        String name = Printable.line(graph.referenceName(object, reference));
        return (graph.isClass(object) ? brief(graph, object) : title(graph, object))
                + (name.startsWith("[") ? "" : ".")
                + name;
    }

    /** On one line. */
    public static String why(ObjectReport report) {
        ObjectGraph graph = report.graph();
        ShortestPaths.Path path = report.path();
        if (graph.isExcerpt()) {
            return title(graph, report.object()) + ": " + ONLY_ONE_TILE;
        } else if (path == null) {
            return title(graph, report.object())
                    + (report.whyStillHeld() == GarbageReason.OLD_COPY ? ": " : " " + isGarbage(graph) + ". ")
                    + whyStillHeld(report);
        }
        List<ShortestPaths.Step> steps = path.steps();
        var text = new StringJoiner(
                        " › ",
                        title(graph, report.object()) + " is alive: ",
                        retained(report).isEmpty() ? "." : ". It retains " + retained(report) + ".")
                .add(of(path.root()));
        for (int step = 1; step < steps.size(); step++) {
            if (step == STEPS_AT_EACH_END && steps.size() > 2 * STEPS_AT_EACH_END + 1) {
                text.add("… " + Counts.text(steps.size() - 2L * STEPS_AT_EACH_END) + " more");
                step = steps.size() - STEPS_AT_EACH_END;
            }
            text.add(reference(
                    graph, steps.get(step - 1).object(), steps.get(step).reference()));
        }
        return text.toString();
    }

    /** Empty while it is not known. */
    public static String retained(ObjectReport report) {
        return report.retainedBytes() == Readings.UNKNOWN
                ? ""
                : (report.graph().isWhole() ? "" : "perhaps ") + Bytes.text(report.retainedBytes()) + " in "
                        + Counts.text(report.retainedObjects(), "object");
    }

    public static String isGarbage(ObjectGraph graph) {
        return graph.hasExactRoots() ? "is garbage" : "seems to be garbage";
    }

    /** What has become of a followed object, as seen from a safepoint. */
    public static String of(Sighting seen, long safepoint) {
        String when = seen.safepoint() == safepoint ? "this collection" : "the collection at #" + seen.safepoint();
        if (seen.isThere() && seen.safepoint() != safepoint) {
            return "It was at " + address(seen.address())
                    + " when the JVM was last frozen. It is followed only from step to step.";
        }
        return switch (seen.fate()) {
            case STAYED -> "Step, and the selection goes with it through each young or mixed collection.";
            case MOVED -> "This collection moved it here from " + address(seen.from()) + ".";
            case DIED -> "It died in " + when + ", at " + address(seen.from()) + ".";
            case LOST_IN_FULL_COLLECTION ->
                "The trail is lost in " + when + ": a full collection leaves no trace of where an object came from.";
            case LOST_WHILE_RUNNING ->
                "The trail is lost: the collector ran while the JVM was not frozen. Step to keep a trail.";
            case LOST -> "The trail is lost at #" + seen.safepoint() + ": the collector has left no sure trace of it.";
        };
    }

    public static String whyStillHeld(ObjectReport report) {
        return reasonOf(report)
                + (report.graph().hasExactRoots()
                        ? ""
                        : " A JNI global or the JVM itself may hold it, which memory does not show.");
    }

    private static String reasonOf(ObjectReport report) {
        return switch (report.whyStillHeld()) {
            case OLD_COPY -> "This is its old place, which now holds only the address of its copy.";
            case COUNTED ->
                "Other garbage points to it, so its count is "
                        + report.graph().header(report.object()).count() + " and not 0.";
            case COUNT_IS_ZERO -> "Its count is 0, so it is about to be freed.";
            case FLOATING -> "It is marked, so it floats until the next collection.";
            case HELD_BY_OLD_GARBAGE -> "A dead old object points to it, and young collections take that to be live.";
            case OLD -> "It is old, and young collections take it to be live.";
            case WEAKLY_HELD -> "A weak, soft or phantom reference points to it, and no strong path does.";
            case NOT_YET_COLLECTED ->
                report.graph().isWhole()
                        ? "No root reaches it, and no collection has freed it yet."
                        : "No root that was read reaches it, but part of the heap is missing.";
        };
    }
}
