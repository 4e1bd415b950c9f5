package org.heapspy.text;

import static java.util.Objects.requireNonNull;

import org.heapspy.analysis.findings.Exhaustion;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.HeapTooSmallRule;
import org.heapspy.analysis.findings.LeakRule;
import org.heapspy.analysis.findings.MetaspaceRule;
import org.heapspy.analysis.findings.OutOfMemoryRule;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** The words for memory that grows, is nearly full or has run out. */
final class MemoryWording {
    private static final long HOUR_MICROS = 3_600_000_000L;
    private static final String KEPT_LOADERS =
            "class loaders are leaking, for example through redeployments, scripts or generated proxies. 'jcmd PID VM.classloader_stats' lists them, and a heap dump shows what holds them.";

    private MemoryWording() {}

    static Wording of(OutOfMemoryRule.HeapExhausted heap, RunTraits.Origin origin) {
        String title =
                (origin == RunTraits.Origin.HOTSPOT || origin == RunTraits.Origin.OPENJ9 ? "The JVM" : "The program")
                        + " ran out of heap";
        String signs = signs(heap.reported(), heap.futile(), "freed almost nothing")
                + (heap.peakBytes() > 0
                        ? " " + Bytes.text(heap.peakBytes()) + ofHeap(heap.heapBytes()) + " stayed in use."
                        : "");
        if (heap.lockedOut() && heap.course() == Exhaustion.Course.LARGE_ALLOCATION) {
            return new Wording(
                    title,
                    signs + " The heap had room, but the GC locker blocked the collection.",
                    "See the finding on the GC locker, and fix that.");
        }
        return switch (heap.course()) {
            case SLOW_GROWTH ->
                new Wording(
                        title,
                        signs + " The live set had grown steadily until then"
                                + (heap.afterBytes() == Readings.UNKNOWN
                                        ? "."
                                        : ", and fell to " + Bytes.text(heap.afterBytes()) + " only later."),
                        "Fix the leak below. A larger heap only delays the OutOfMemoryError.");
            case ONE_PIECE_OF_WORK ->
                new Wording(
                        title,
                        signs + " Heap use then fell to " + Bytes.text(heap.afterBytes())
                                + ", so a single task filled the heap, not a leak.",
                        "Find the request or the job that ran at that time, and have it stream or page its data. A heap dump taken at the error shows its thread.");
            case SUDDEN ->
                new Wording(
                        title,
                        signs
                                + " The heap filled quickly, as it does when a single task or a data load retains most of what it allocates.",
                        "Find what the program was doing then, and make it retain less. A heap dump taken at the error shows what it held.");
            case ALWAYS_FULL ->
                new Wording(
                        title,
                        signs + " The heap was nearly full throughout, and its use did not grow.",
                        "Retain less data, or enlarge the heap. If the source misses the start of the run, look for an earlier leak.");
            case LARGE_ALLOCATION ->
                new Wording(
                        title,
                        signs + " The heap had room, so one allocation was too large for it.",
                        "Find the array or the buffer being allocated, and make it smaller or split it. The error's stack trace shows where.");
            case UNKNOWN ->
                new Wording(
                        title,
                        signs,
                        "The source does not show how the heap filled. A heap dump taken at the error shows what it held.");
        };
    }

    static Wording of(OutOfMemoryRule.OtherExhausted other, Vm vm) {
        String signs = signs(other.reported(), other.futile(), "unloaded almost nothing");
        return switch (other.kind()) {
            case METASPACE ->
                new Wording(
                        "The JVM ran out of Metaspace" + (vm.jdk() == 7 ? " (its permanent generation)" : ""),
                        signs + (other.usedBytes() > 0 ? " Classes took " + Bytes.text(other.usedBytes()) + "." : ""),
                        "Most likely, " + KEPT_LOADERS + " If the JVM failed during start-up, it needs a higher "
                                + (vm.jdk() == 7 ? "MaxPermSize" : "MaxMetaspaceSize")
                                + ". A larger heap cannot help.");
            case DIRECT_BUFFERS ->
                new Wording(
                        "The JVM ran out of memory for direct buffers",
                        signs,
                        "Find what holds the buffers, and check that System.gc() is not disabled, since the JVM calls it to free them. MaxDirectMemorySize is their limit.");
            case NATIVE ->
                new Wording(
                        "The JVM ran out of native memory or threads",
                        signs,
                        "Check the thread count, and the limits of the user or container. A larger heap leaves less native memory.");
            case HEAP, UNKNOWN, GC_LOCKER ->
                new Wording(
                        "The JVM ran out of memory",
                        signs
                                + " Neither the error message nor the collections show that the heap or Metaspace was full.",
                        "Look for the error's message and stack trace in the program's output.");
        };
    }

    static Wording of(LeakRule.GrowingLiveSet growth, Finding finding, RunTraits.Origin origin) {
        long micros = Math.max(1, requireNonNull(finding.stretch()).micros());
        boolean hourly = micros >= HOUR_MICROS;
        long rate = Math.round(
                (double) (growth.toBytes() - growth.fromBytes()) * (hourly ? HOUR_MICROS : 1_000_000) / micros);
        String holders = switch (origin) {
            case SIMULATOR -> "The Objects tab lists the objects that retain the most.";
            case HOTSPOT, OPENJ9 ->
                "To find what holds the objects, run 'heapspy leaks pid:N' on the running JVM, or take a heap dump.";
            default -> "Either the program keeps the objects, or the collector misses garbage.";
        };
        Suspects suspects = growth.suspects();
        return new Wording(
                "The live set keeps growing: a leak" + (growth.mayBeCache() ? ", unless it is a cache" : ""),
                "The live set grew from " + Bytes.text(growth.fromBytes()) + " to "
                        + Bytes.text(growth.toBytes()) + ofHeap(growth.heapBytes()) + " in "
                        + NumberText.longDuration(micros)
                        + ", which is " + Bytes.text(rate) + (hourly ? " an hour" : " a second")
                        + (growth.ranOut() ? ", until the heap ran out." : ", and had not levelled off.")
                        + (growth.mayBeCache()
                                ? " That is too short a time to rule out a cache that is still filling."
                                : "")
                        + (suspects == null ? "" : SuspectText.evidence(suspects)),
                (growth.mayBeCache()
                                ? "A cache levels off, so watch for longer. If it is a leak, a larger heap only delays running out of memory. "
                                : "A larger heap only delays running out of memory. ")
                        + (suspects == null ? holders : SuspectText.advice(suspects)));
    }

    static Wording of(HeapTooSmallRule.CrowdedHeap crowded) {
        return new Wording(
                "The heap is too small for what is live",
                "Collections left about " + Bytes.text(crowded.liveBytes()) + ofHeap(crowded.heapBytes())
                        + " in use, and pauses and stalls took " + Math.round(100 * crowded.lostShare())
                        + "% of the time.",
                "Retain less data, or enlarge the heap. A cache of soft references fills any heap, so give it a size limit.");
    }

    static Wording of(MetaspaceRule.MetaspaceUse use) {
        String passed = "Metaspace passed its threshold " + Wording.times(use.collections());
        String grew = "grew from " + Bytes.text(use.fromBytes()) + " to " + Bytes.text(use.toBytes())
                + ", and no collection unloaded the classes.";
        return switch (use.growing()) {
            case LONG_AFTER_START_UP ->
                new Wording(
                        "Metaspace keeps growing",
                        "Long after start-up, class metadata " + grew,
                        "Most likely, " + KEPT_LOADERS);
            case PERHAPS_AT_START_UP ->
                new Wording(
                        "Metaspace keeps growing",
                        "Class metadata " + grew + (use.collections().count() > 0 ? " " + passed + "." : "")
                                + " That is too short a time to rule out start-up.",
                        "Watch for longer. If the growth continues, " + KEPT_LOADERS);
            case NO ->
                new Wording(
                        "Loading classes starts collections",
                        passed + (use.toBytes() > 0 ? ", and reached " + Bytes.text(use.toBytes()) : "") + "."
                                + Wording.paused(use.collections()),
                        "To avoid those collections, set the threshold above what the classes need. If Metaspace goes on growing, "
                                + KEPT_LOADERS);
        };
    }

    private static String signs(long reported, long futile, String failure) {
        return ((reported > 0
                                ? "The JVM reported the error "
                                        + (reported == 1 ? "once" : Counts.text(reported, "time")) + ". "
                                : "")
                        + (futile > 0
                                ? Counts.text(futile, "last-resort collection") + " " + failure
                                        + (reported > 0 ? "." : ", so an OutOfMemoryError was thrown or was imminent.")
                                : ""))
                .strip();
    }

    private static String ofHeap(long heapBytes) {
        return heapBytes > 0 ? " of " + Bytes.text(heapBytes) : "";
    }
}
