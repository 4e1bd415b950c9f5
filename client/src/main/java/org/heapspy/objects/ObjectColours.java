package org.heapspy.objects;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Corruption;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Strength;
import org.heapspy.model.TeachingAids;
import org.heapspy.paint.Meaning;
import org.heapspy.text.LivenessText;

/** Chooses each object's colour, and keeps the names of the colours that it has chosen. */
final class ObjectColours {
    private final ObjectView view;
    private final HeapSnapshot heap;
    private final TeachingAids.Trace trace;
    private final boolean showsLiveness;
    private final Map<Meaning, String> used = new EnumMap<>(Meaning.class);

    ObjectColours(ObjectView view) {
        this.view = view;
        heap = view.analysis().snapshot();
        boolean hasMarks = heap.followsObjects()
                && IntStream.range(0, heap.graph().size())
                        .anyMatch(object -> heap.header(object).colour() != GcHeader.Colour.WHITE);
        trace = hasMarks && view.aids().trace() == TeachingAids.Trace.NONE
                ? TeachingAids.Trace.ALL
                : view.aids().trace();
        boolean isSecret = view.isPredicting() || view.aids().hidesGarbage() || trace != TeachingAids.Trace.NONE;
        showsLiveness = view.analysis().hasRoots() && (!isSecret || view.style().showsGarbage());
    }

    int of(int object) {
        return view.theme().of(meaningOf(object));
    }

    Stream<ObjectLegend.Entry> legend() {
        return used.entrySet().stream()
                .map(entry ->
                        new ObjectLegend.Swatch(entry.getValue(), view.theme().of(entry.getKey())));
    }

    /** A simulated collector will free what is only weakly reachable. A JVM's may keep it for long. */
    boolean looksDead(int object) {
        ShortestPaths paths = view.analysis().paths();
        return showsLiveness
                && (heap instanceof ObjectTable ? paths.strength(object) != Strength.STRONG : !paths.hasPath(object));
    }

    private Meaning meaningOf(int object) {
        GcHeader header = heap.header(object);
        Corruption found = view.corruption();
        if (found != null
                && found.pointer() == null
                && Stream.of(found.target(), found.other())
                        .anyMatch(seen ->
                                seen != null && seen.address() == heap.graph().address(object))) {
            return named(Meaning.TROUBLE, "at fault");
        } else if (header.condition() != GcHeader.Condition.SOUND) {
            return header.condition() == GcHeader.Condition.LOST
                    ? named(Meaning.TROUBLE, "lost")
                    : named(Meaning.FORWARDED, "old copy");
        } else if (header.colour() == GcHeader.Colour.GREY) {
            return named(Meaning.GREY, "grey");
        } else if (header.colour() == GcHeader.Colour.BLACK) {
            return looksDead(object)
                    ? named(Meaning.FLOATING_GARBAGE, "floating garbage")
                    : named(Meaning.BLACK, "black");
        } else if (looksDead(object)) {
            return named(Meaning.GARBAGE, LivenessText.withoutPath(view.analysis()));
        } else if (trace == TeachingAids.Trace.ALL || (trace == TeachingAids.Trace.YOUNG && BoxTexts.isYoung(header))) {
            return named(Meaning.WHITE_BOX, "white");
        }
        return switch (header.generation()) {
            case NONE -> named(Meaning.USED, showsLiveness ? "live" : "object");
            case EDEN -> named(Meaning.YOUNG, "young");
            case SURVIVOR -> named(Meaning.SURVIVOR, "survivor");
            case OLD -> named(Meaning.OLD, "old");
            case LARGE -> named(Meaning.HUMONGOUS, "large");
        };
    }

    private Meaning named(Meaning meaning, String name) {
        used.put(meaning, name);
        return meaning;
    }
}
