package org.heapspy.text;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.analysis.findings.DumpAtErrorRule;
import org.heapspy.analysis.findings.FinalizerBacklogRule;
import org.heapspy.analysis.findings.HolderRule;
import org.heapspy.analysis.findings.LoaderLeakRule;
import org.heapspy.analysis.findings.WasteRule;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.inspections.Loaders;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.tables.HolderColumns;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Omission;
import org.heapspy.model.StackFrame;
import org.heapspy.model.Strength;

/** The words for what the rules find in one snapshot. */
final class HeapWording {
    private static final int USUAL_FRAMES = 12;
    private static final int MOST_FRAMES = 60;
    private static final Set<String> WAITS = Set.of("park", "wait", "wait0", "sleep", "sleep0", "sleepNanos0");
    private static final String UNCERTAIN = "\nPart of the heap is missing, so these sizes are uncertain.";

    private HeapWording() {}

    static Wording of(HolderRule.LargestHolders result) {
        String holders = result.largest().stream()
                        .map(named -> sentence(named, result.isExact() ? result.heldBytes() : 0))
                        .collect(Collectors.joining("\n"))
                + (result.isExact() ? "" : UNCERTAIN);
        HolderRule.Unexplained unexplained = result.unexplained();
        if (unexplained != null) {
            String pathless = Bytes.text(unexplained.bytes()) + " has no path from a GC root"
                    + (unexplained.mainClass().isEmpty()
                            ? ""
                            : ", and its most common application class is "
                                    + ObjectText.simpleName(unexplained.mainClass()))
                    + ". ";
            return unexplained.omission() == Omission.PARKED_STACKS
                    ? new Wording(
                            "Parked virtual threads probably hold the most memory",
                            (pathless + "This JDK leaves the stacks of parked virtual threads out of a dump.\n"
                                            + holders)
                                    .strip(),
                            "To see their frames, read the running JVM with 'heapspy export pid:N --table holders', or take the dump on JDK 22 or later.")
                    : new Wording(
                            "What holds the most memory is uncertain",
                            (pathless + "Its roots may be in the missing part of the dump.\n" + holders).strip(),
                            "Take the dump again, with enough disk space for all of it.");
        }
        Holder largest = result.largest().get(0).holder();
        return new Wording(
                capitalised(largest) + (largest.isShared() ? " hold" : " holds") + " the most memory",
                holders,
                adviceOn(largest)
                        + "One snapshot cannot tell a leak from a cache. 'heapspy leaks' on two dumps or on the running JVM shows whether it grows.");
    }

    static Wording of(DumpAtErrorRule.ThreadOutOfMemory result) {
        ThreadMemory.Row thread = result.thread();
        String name = "Thread " + Printable.line(thread.thread().name());
        List<StackFrame> frames =
                thread.thread().frames().subList(1, thread.calls().size());
        String where = Roles.programFrameOf(frames)
                .map(frame -> " in " + method(frame))
                .orElse("");
        String holds = "That thread alone holds " + Bytes.text(thread.retainedBytes()) + " ("
                + NumberText.percent((double) thread.retainedBytes() / result.heldBytes()) + ")";
        ThreadMemory.Call heaviest = result.heaviest();
        String frame = heaviest.locals().stream()
                .max(Comparator.comparingLong(ThreadMemory.Local::retainedBytes))
                .filter(local -> heaviest.retainedBytes() > 0)
                .map(local -> " The frame that holds the most is " + HolderText.of(heaviest.frame()) + ", with "
                        + Bytes.text(heaviest.retainedBytes()) + ", chiefly in a local "
                        + ObjectText.simpleName(local.className()) + ".")
                .orElse("");
        String largest = sentence(result.largest(), result.heldBytes());
        String rest = (result.isExact() ? "" : UNCERTAIN) + "\nIts stack:\n"
                + stack(frames, frames.indexOf(heaviest.frame()));
        return result.isCause()
                ? new Wording(
                        name + " ran out of memory" + (frame.isEmpty() ? where : " in " + method(heaviest.frame()))
                                + ", and is the cause",
                        holds + "." + frame + "\n" + largest + rest,
                        "Limit how much this call holds at once, for example by paging or streaming. A larger heap helps only until a larger request comes.")
                : new Wording(
                        name + " is only the victim of "
                                + HolderText.name(result.largest().holder()) + ": it ran out of memory" + where,
                        largest + "\n" + holds + "." + frame + rest,
                        "Look at " + HolderText.name(result.largest().holder())
                                + ", not at this stack. A dump does not record -Xmx. If -Xmx is far above "
                                + Bytes.text(result.heldBytes())
                                + ", the heap was not full, and this thread may have requested one array that was too large.");
    }

    static Wording of(LoaderLeakRule.PinnedLoaders result) {
        Loaders.Leak leak = result.leak();
        int count = leak.loaders().size();
        List<Place> path = leak.pin().path();
        // Every thread has a context class loader, so that field alone would not identify the thread.
        String pin = result.holder().place().kind() == Place.Kind.STATIC_FIELD || path.size() > 2
                ? HolderText.name(result.holder())
                : HolderText.path(path);
        String loaders = Counts.text(count, (leak.closed() ? "closed " : "") + "class loader");
        return new Wording(
                pin.replaceFirst("^thread", "Thread") + " pins "
                        + (leak.pin().instances() == count
                                ? ""
                                : Counts.text(leak.pin().instances()) + " of ") + loaders,
                loaders + " of the class "
                        + ObjectText.simpleName(leak.loaders().get(0).className())
                        + " define the same classes, such as " + Printable.line(leak.exampleClass())
                        + ". They retain " + Bytes.text(leak.retainedBytes())
                        + ", plus the Metaspace of their classes.\n"
                        + (leak.pin().instances() == count
                                ? "All"
                                : Counts.text(leak.pin().instances())) + " are alive through "
                        + HolderText.of(leak.pin()) + ".",
                "Remove that reference when the loader's application stops. If these loaders are all in use, let them share the classes through a parent.");
    }

    static Wording of(FinalizerBacklogRule.Backlog result) {
        Holder waiting = result.waiting();
        String type = ObjectText.simpleName(waiting.mainClass());
        String thread = result.stack().stream()
                .filter(frame -> frame.method().equals("finalize"))
                .reduce((inner, outer) -> outer)
                .map(frame -> "\nThe finalizer thread is "
                        + (WAITS.contains(result.stack().get(0).method()) ? "blocked" : "busy") + " in " + method(frame)
                        + ". Its stack:\n" + stack(result.stack(), 0))
                .orElse("");
        return new Wording(
                Counts.text(waiting.instances()) + " × " + type + " wait for the finalizer thread",
                Counts.text(result.queued(), "dead object") + " are in the finalizer queue, mostly "
                        + Printable.line(waiting.mainClass()) + ", and " + Bytes.text(waiting.allBytes())
                        + " cannot be freed." + thread,
                "One thread runs every finalize(), so a blocked or slow finalizer delays all the others. Close these objects explicitly, and remove the finalizer or replace it with a Cleaner.");
    }

    static Wording of(WasteRule.Savings result) {
        return new Wording(
                Bytes.text(result.savableBytes()) + " could be saved, most in "
                        + HolderText.place(result.rows().get(0).field().name()),
                result.rows().stream()
                        .map(row -> HolderText.place(row.field().name()) + ": " + Counts.text(row.count()) + " "
                                + WasteText.of(row.kind()) + ", " + Bytes.text(row.savableBytes()) + ".")
                        .collect(Collectors.joining("\n")),
                result.rows().stream()
                        .map(Waste.Row::kind)
                        .distinct()
                        .map(WasteText::fixFor)
                        .collect(Collectors.joining(" ")));
    }

    private static String sentence(HolderRule.Named named, long heldBytes) {
        List<List<Place>> paths =
                named.paths().stream().map(HeapWording::withoutBystander).toList();
        boolean addsToName = paths.stream()
                .flatMap(path -> HolderColumns.namesOf(path).stream())
                .anyMatch(step -> !named.holder().name().contains(step));
        String text = HolderText.of(named.holder(), heldBytes);
        return capitalised(named.holder())
                + text.substring(HolderText.name(named.holder()).length()) + "."
                + (addsToName ? " Path: " + HolderText.paths(paths) + "." : "");
    }

    /** Every thread of a server refers to the application's class loader. A path that started at one thread would seem to blame that thread. */
    private static List<Place> withoutBystander(List<Place> path) {
        return path.size() > 2 && path.get(1).member().equals("contextClassLoader")
                ? path.subList(2, path.size())
                : path;
    }

    static String adviceOn(Holder holder) {
        if (holder.strength() == Strength.SOFT) {
            return "The collector frees softly reachable objects when memory runs short, so this is not a leak. ";
        } else if (holder.mainClass().startsWith("io.netty.buffer.Pool")) {
            return "Netty's pool keeps each buffer that was never released, and -Dio.netty.leakDetection.level=paranoid shows where it leaked. ";
        } else if (holder.named().size() > 1) {
            return "To free these objects, remove them from each of those places. ";
        }
        return holder.place().kind() == Place.Kind.THREAD_LOCAL
                ? "A pooled thread keeps its ThreadLocal value until remove() is called. "
                : "";
    }

    /** A name from the program keeps its case. */
    private static String capitalised(Holder holder) {
        String name = HolderText.name(holder);
        return name.startsWith(Place.simpleName(holder.place().className()) + ".")
                ? name
                : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static String method(StackFrame frame) {
        return ObjectText.simpleName(frame.className()) + "." + Printable.line(frame.method());
    }

    /** Shows enough frames to include the one at {@code depth}, up to a limit. */
    private static String stack(List<StackFrame> frames, int depth) {
        int shown = Math.min(MOST_FRAMES, Math.max(USUAL_FRAMES, depth + 3));
        return frames.stream()
                        .limit(shown)
                        .map(frame -> "  at " + HolderText.of(frame))
                        .collect(Collectors.joining("\n"))
                + (frames.size() > shown ? "\n  … " + Counts.text(frames.size() - shown) + " more" : "");
    }
}
