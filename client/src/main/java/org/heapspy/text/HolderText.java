package org.heapspy.text;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.MergedPaths;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.tables.HolderColumns;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.StackFrame;
import org.heapspy.model.Strength;

/** The words for holders, paths and stacks. */
public final class HolderText {
    public static final String STEP_TO_A_LINE = "\n› ";
    private static final String STEPS_IN_A_LINE = " › ";
    private static final int STEPS_AT_START = 2;
    private static final int STEPS_AT_END = 5;

    private HolderText() {}

    public static String name(Holder holder) {
        return place(holder.name());
    }

    static String place(String name) {
        return Printable.line(ObjectText.withHiddenReferencesExplained(name));
    }

    /** As in {@code Audit.TRAIL, a ThreadLocal in 50 threads, holds 76 MB (56%): 30,000 entries, mostly Entry}. With no {@code heldBytes} there is no share. */
    public static String of(Holder holder, long heldBytes) {
        String kind = kind(holder);
        String holds = holder.isShared() ? " together hold " : " holds ";
        String size = Bytes.text(holder.retainedBytes())
                + (heldBytes > 0 ? " (" + NumberText.percent((double) holder.retainedBytes() / heldBytes) + ")" : "");
        return name(holder) + (kind.isEmpty() ? "" : ", " + kind + ",") + holds
                + (holder.nativeBytes() > holder.retainedBytes()
                        ? Bytes.text(holder.nativeBytes()) + " of direct buffers, outside the heap"
                        : size + manner(holder.strength()))
                + ": " + contents(holder);
    }

    /** What sort of place it is, and how many. Empty for one plain field, and for several places together. */
    public static String kind(Holder holder) {
        long places = holder.places();
        if (holder.named().size() > 1) {
            return "";
        }
        return switch (holder.place().kind()) {
            case THREAD_LOCAL -> "a ThreadLocal in " + Counts.text(places, "thread");
            case CLASS_VALUE -> "a ClassValue";
            case LOCAL_VARIABLE -> places > 1 ? "one in each of " + Counts.text(places, "thread") : "";
            case STATIC_FIELD -> places > 1 ? "a static field in " + Counts.text(places, "class loader") : "";
            case FIELD -> places > 1 ? "a field of " + Counts.text(places, "object") : "";
            case THREAD -> places > 1 ? Counts.text(places, "thread") : "";
            case VARIABLE, FINALIZER_QUEUE, CLASSES, JNI_HANDLE, JVM -> "";
        };
    }

    /** Everything about a holder except its name and size, for a table cell. */
    public static String summary(Holder holder) {
        return Stream.of(
                        kind(holder),
                        holder.strength() == Strength.STRONG ? "" : "held" + manner(holder.strength()),
                        holder.nativeBytes() == 0 ? "" : Bytes.text(holder.nativeBytes()) + " of direct buffers",
                        contents(holder))
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    /** As in {@code payload: 30,000 × byte[]}. */
    public static String of(HolderParts.Part part) {
        if (part.parent().isEmpty()) {
            return name(part.holder())
                    + (part.holder().strength() == Strength.STRONG
                            ? ""
                            : ", held" + manner(part.holder().strength()));
        }
        return (part.field().isEmpty() ? "" : place(part.field()) + ": ")
                + (part.instances() == 1 ? "" : Counts.text(part.instances()) + " × ")
                + ObjectText.simpleName(part.className());
    }

    /** As in {@code Orders.findAll:42}. */
    public static String brief(StackFrame frame) {
        return ObjectText.simpleName(frame.className()) + "." + Printable.line(frame.method())
                + (frame.line() == Readings.UNKNOWN ? "" : ":" + frame.line());
    }

    public static String contents(Holder holder) {
        String type = ObjectText.simpleName(holder.mainClass());
        String instances = Counts.text(holder.instances()) + " × " + type;
        String entries = Counts.text(holder.entries(), "entry", "entries");
        if (holder.entries() == 0) {
            return instances;
        }
        boolean isOneForEach = 2 * holder.instances() >= holder.entries() && holder.instances() <= 2 * holder.entries();
        return entries + (isOneForEach ? ", mostly " + type : ", with " + instances);
    }

    /** A sentence on a holder that has just been named. */
    public static String contentsNow(Holder holder, long bytes) {
        String subject = holder.isShared()
                ? "Together they now hold "
                : "It " + (kind(holder).isEmpty() ? "" : "is " + kind(holder) + ", and ") + "now holds ";
        return subject + Bytes.text(bytes) + ": " + contents(holder) + ".";
    }

    /** The paths of the places that hold something together. */
    public static String paths(List<List<Place>> paths) {
        return paths.stream().map(HolderText::path).collect(Collectors.joining("; and "));
    }

    /** The middle of a long path is left out. */
    public static String path(List<Place> path) {
        return path(path, STEPS_IN_A_LINE);
    }

    public static String path(List<Place> path, String between) {
        List<String> names =
                HolderColumns.namesOf(path).stream().map(HolderText::place).toList();
        int omitted = names.size() - STEPS_AT_START - STEPS_AT_END;
        return String.join(
                between,
                omitted < 2
                        ? names
                        : Stream.of(
                                        names.subList(0, STEPS_AT_START),
                                        List.of("… " + omitted + " more"),
                                        names.subList(names.size() - STEPS_AT_END, names.size()))
                                .flatMap(List::stream)
                                .toList());
    }

    public static String of(MergedPaths.Route route) {
        return of(route, STEPS_IN_A_LINE);
    }

    public static String of(MergedPaths.Route route, String between) {
        return path(route.path(), between)
                + (route.threads() > 1 ? ", in " + Counts.text(route.threads(), "thread") : "")
                + (route.strength() == Strength.STRONG ? "" : ", held" + manner(route.strength()));
    }

    /** As Java prints it. */
    public static String of(StackFrame frame) {
        String line = frame.line() == Readings.UNKNOWN ? "" : ":" + frame.line();
        return Printable.line(frame.className() + "." + frame.method()
                + (frame.file().isEmpty() ? "" : "(" + frame.file() + line + ")"));
    }

    public static String change(long bytes) {
        return (bytes < 0 ? "-" : "+") + Bytes.text(Math.abs(bytes));
    }

    private static String manner(Strength strength) {
        return switch (strength) {
            case STRONG, NONE -> "";
            case SOFT -> " softly";
            case WEAK -> " weakly";
            case FINAL -> " for finalizers";
        };
    }
}
