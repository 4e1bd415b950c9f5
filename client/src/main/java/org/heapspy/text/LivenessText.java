package org.heapspy.text;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.GarbageReason;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.analysis.objects.StrengthTotals;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.model.Strength;

/** The words for why an object is alive, or is not. */
public final class LivenessText {
    private static final int STEPS_AT_EACH_END = 4;

    private LivenessText() {}

    /** On one line. */
    public static String why(ObjectReport report) {
        HeapSnapshot heap = report.heap().snapshot();
        ShortestPaths.Path path = report.path();
        String title = ObjectText.title(heap, report.object());
        if (path == null) {
            return title + (heap.isOldCopy(report.object()) ? ": " : " " + state(report) + ". ") + whyNoPath(report);
        }
        List<ShortestPaths.Step> steps = path.steps();
        var text = new StringJoiner(
                        " › ",
                        title + " " + state(report) + ": ",
                        retained(report).isEmpty() ? "." : ". It retains " + retained(report) + ".")
                .add(ObjectText.of(path.root()));
        for (int step = 1; step < steps.size(); step++) {
            if (step == STEPS_AT_EACH_END && steps.size() > 2 * STEPS_AT_EACH_END + 1) {
                text.add("… " + Counts.text(steps.size() - 2L * STEPS_AT_EACH_END) + " more");
                step = steps.size() - STEPS_AT_EACH_END;
            }
            text.add(ObjectText.reference(
                    heap, steps.get(step - 1).object(), steps.get(step).reference()));
        }
        return text.toString();
    }

    /** What follows the object's name, as in "is garbage". */
    public static String state(ObjectReport report) {
        return report.strength() != Strength.NONE
                ? state(report.strength())
                : report.heap().doubt().map(LivenessText::stateDespite).orElse(state(Strength.NONE));
    }

    public static String state(Strength strength) {
        return switch (strength) {
            case STRONG -> "is alive";
            case SOFT -> "is softly reachable";
            case WEAK -> "is weakly reachable";
            case FINAL -> "is waiting for a finalizer";
            case NONE -> "is garbage";
        };
    }

    /** What the collector will do with an object that has a path. Empty for a strong one. */
    public static String outlook(Strength strength) {
        return switch (strength) {
            case SOFT -> "The collector frees it when memory runs short.";
            case WEAK -> "The collector frees it when it next clears the weak reference.";
            case FINAL -> "The collector can free it only after the finalizer has run.";
            case STRONG, NONE -> "";
        };
    }

    /** Empty while it is not known. */
    public static String retained(ObjectReport report) {
        return report.retainedBytes() == Readings.UNKNOWN
                ? ""
                : retained(report.heap(), report.retainedBytes()) + " in "
                        + Counts.text(report.retainedObjects(), "object");
    }

    public static String retained(HeapAnalysis heap, long bytes) {
        return (heap.hasExactSizes() ? "" : "perhaps ") + Bytes.text(bytes);
    }

    public static String whyNoPath(ObjectReport report) {
        return report.heap()
                .doubt()
                .map(doubt -> switch (doubt) {
                    case OTHER_TILES -> "Only this tile has been read. Read all objects to see what is alive.";
                    case UNREAD_OBJECTS -> "No known root reaches it, but part of the heap is missing.";
                    case PARKED_STACKS ->
                        "This JDK leaves the stacks of parked virtual threads out of a dump, and one of them may hold it.";
                    case CLASS_FIELDS ->
                        (report.whyStillHeld() == GarbageReason.PHANTOM ? "A phantom reference points to it. " : "")
                                + "It may be dead and not yet collected, or held by a field of a class, which a dump does not show.";
                    case RUNTIME_ROOTS -> "No listed root reaches it, but a register or a thread's stack may hold it.";
                    case JVM_ROOTS ->
                        reasonOf(report)
                                + " The JVM itself may hold it through an internal root that heapspy cannot see.";
                })
                .orElseGet(() -> reasonOf(report));
    }

    /** One word or two for the objects of a heap that have no path. */
    public static String withoutPath(HeapAnalysis heap) {
        return heap.doubt().isEmpty() ? "garbage" : "no path";
    }

    /** As in {@code 138 MB: 106 MB strong, 30 MB soft, 2 MB with no path}. */
    public static String of(StrengthTotals totals) {
        return Stream.of(Strength.values())
                .filter(strength -> totals.bytes(strength) > 0)
                .map(strength -> Bytes.text(totals.bytes(strength)) + " "
                        + switch (strength) {
                            case STRONG -> "strong";
                            case SOFT -> "soft";
                            case WEAK -> "weak";
                            case FINAL -> "waiting for finalizers";
                            case NONE -> "with no path";
                        })
                .collect(Collectors.joining(", ", Bytes.text(totals.bytes()) + ": ", ""));
    }

    private static String stateDespite(Omission doubt) {
        return switch (doubt) {
            case OTHER_TILES -> "may be alive";
            case UNREAD_OBJECTS, RUNTIME_ROOTS -> "has no known path";
            case PARKED_STACKS, CLASS_FIELDS -> "has no path in the dump";
            case JVM_ROOTS -> "seems to be garbage";
        };
    }

    private static String reasonOf(ObjectReport report) {
        return switch (report.whyStillHeld()) {
            case OLD_COPY -> "This is its old location, which now holds only a forwarding address.";
            case COUNTED ->
                "Other garbage points to it, so its reference count is "
                        + report.heap().snapshot().header(report.object()).count() + " and not 0.";
            case COUNT_IS_ZERO -> "Its reference count is 0, so it is about to be freed.";
            case FLOATING -> "It is marked, so it is floating garbage until the next collection.";
            case HELD_BY_OLD_GARBAGE ->
                "A dead old object points to it, and young collections treat old objects as live.";
            case OLD -> "It is old, and young collections treat old objects as live.";
            case PHANTOM -> "Only a phantom reference points to it.";
            case NOT_YET_COLLECTED -> "No root reaches it, and no collection has freed it yet.";
        };
    }
}
