package org.heapspy.text;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Rule;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;

/** The words for a finding on one run. */
public record FindingText(Finding finding, RunTraits traits) {
    private static final int NAMED_HOLDERS = 3;

    /** For a run with no finding above a note. */
    public static String verdict(List<Finding> notes) {
        return notes.stream().anyMatch(note -> note.rule() == Rule.LEAK && note.lacking() != null)
                ? "No rule is sure that anything is wrong, but there may be a leak."
                : "No rule finds anything wrong.";
    }

    public String severity() {
        return finding.severity().name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        if (!finding.holders().isEmpty()) {
            return ObjectText.of(finding.holders().get(0)) + " holds the most memory";
        }
        if (finding.lacking() != null) {
            return "Cannot tell: "
                    + switch (finding.rule()) {
                        case LEAK -> "is there a leak?";
                        case HUMONGOUS -> "do humongous objects start collections?";
                        case EXPLICIT_GC -> "does the program ask for collections?";
                        case CPU_STARVED -> "is the collector short of CPU?";
                        case ALLOCATION_STALL -> "do threads wait for memory?";
                        case SLOW_SAFEPOINT -> "are safepoints slow to reach?";
                        default -> "are there long pauses?";
                    };
        }
        return switch (finding.rule()) {
            case LEAK -> "The live set keeps growing: a leak";
            case HEAP_TOO_SMALL -> "The heap is too small for what is live";
            case PREMATURE_PROMOTION -> "Objects are promoted, only to die";
            case HUMONGOUS -> "Humongous objects start collections";
            case EXPLICIT_GC -> "The program asks for collections";
            case METASPACE -> "Loading classes starts collections";
            case CPU_STARVED -> "The collector is short of CPU";
            case FRAGMENTATION -> "The free memory is fragmented";
            case EVACUATION_FAILURE -> "There was no room to copy live objects";
            case CONCURRENT_FAILURE -> "Concurrent collection did not keep up";
            case ALLOCATION_STALL -> "Threads wait for memory";
            case SLOW_SAFEPOINT -> "Safepoints are slow to reach";
            case LONG_PAUSE -> "There are long pauses";
        };
    }

    public String evidence() {
        if (!finding.holders().isEmpty()) {
            return finding.holders().stream()
                            .limit(NAMED_HOLDERS)
                            .map(this::textOf)
                            .collect(Collectors.joining("\n"))
                    + (finding.measure(Measure.HEAP_BYTES) == Readings.UNKNOWN
                            ? " Part of the heap is missing, so these sizes are uncertain."
                            : "");
        }
        Finding.Lack lack = finding.lacking();
        if (lack != null) {
            return switch (lack) {
                case OLD_COLLECTIONS ->
                    "Use after collections rises, but the old space has not been collected lately, so that may all be garbage.";
                case HEAP_SIZES -> "The source does not give the heap's use after its collections.";
                case CAUSES -> "The source does not give the causes of its collections.";
                case PAUSES -> "The source does not give its pauses.";
                case CPU_TIMES -> "The source does not give the CPU times of its pauses.";
                case SAFEPOINTS -> "The source does not give the time that threads took to stop.";
                case PACING -> "The source does not give Shenandoah's pacing.";
            };
        }
        return switch (finding.rule()) {
            case LEAK ->
                "What no collection frees grew from " + bytes(Measure.BYTES_AT_FIRST) + " to " + bytes(Measure.BYTES)
                        + (finding.measure(Measure.HEAP_BYTES) > 0 ? " of " + bytes(Measure.HEAP_BYTES) : "") + " in "
                        + time(Measure.TOTAL_TIME) + ", which is "
                        + bytes(Measure.BYTES_PER_SECOND) + " a second on average, and had not levelled off.";
            case HEAP_TOO_SMALL ->
                "Up to " + bytes(Measure.BYTES) + " of " + bytes(Measure.HEAP_BYTES)
                        + " is live, and pauses and stalls take " + finding.measure(Measure.SHARE) + "% of the time."
                        + fullCollections();
            case PREMATURE_PROMOTION ->
                "About " + bytes(Measure.BYTES) + " was promoted, " + finding.measure(Measure.SHARE)
                        + "% of all that was allocated. Only " + bytes(Measure.BYTES_AT_FIRST)
                        + " stays live, and the old space was collected " + count("time") + ".";
            case HUMONGOUS ->
                Counts.text(finding.measure(Measure.COUNT)) + " of " + outOf("collection")
                        + " were started by an object of half a region"
                        + (finding.measure(Measure.BYTES) > 0 ? " (" + bytes(Measure.BYTES) + ")" : "") + " or more."
                        + pauses();
            case EXPLICIT_GC ->
                "System.gc() started "
                        + count(finding.measure(Measure.FULL_COLLECTIONS) > 0 ? "full collection" : "collection") + "."
                        + pauses();
            case METASPACE ->
                "Metaspace passed its threshold " + count("time")
                        + (finding.measure(Measure.BYTES) > 0 ? ", and reached " + bytes(Measure.BYTES) : "") + "."
                        + pauses();
            case CPU_STARVED ->
                "In " + Counts.text(finding.measure(Measure.COUNT)) + " of " + outOf("collection")
                        + " the pause was over twice the CPU time of all its threads." + pauses();
            case FRAGMENTATION ->
                "Allocation forced " + count("full collection") + " while over " + finding.measure(Measure.SHARE)
                        + "% of the room was free." + pauses();
            case EVACUATION_FAILURE -> "Copying failed in " + count("collection") + "." + pauses() + fullCollections();
            case CONCURRENT_FAILURE ->
                "The heap filled before a concurrent cycle had ended " + count("time") + "." + pauses();
            case ALLOCATION_STALL ->
                "Threads waited " + count("time") + ", for " + time(Measure.TOTAL_TIME) + " in all and "
                        + time(Measure.LONGEST_TIME) + " at the longest. No pause shows that.";
            case SLOW_SAFEPOINT ->
                "The slowest safepoint took " + time(Measure.LONGEST_TIME) + " to reach, before its pause began.";
            case LONG_PAUSE ->
                Counts.text(finding.measure(Measure.COUNT)) + " of " + outOf("pause")
                        + " took half a second or more, and the longest " + time(Measure.LONGEST_TIME) + ".";
        };
    }

    public String advice() {
        if (!finding.holders().isEmpty()) {
            return "One picture of a heap cannot tell a leak from a cache. Two dumps side by side show whether this grows.";
        }
        String flags = flags().isEmpty() ? "" : " Run with " + flags();
        if (finding.lacking() != null) {
            return flags.isEmpty() ? "Watch for longer, or use a source that says more." : flags.strip();
        }
        return switch (finding.rule()) {
            case LEAK ->
                "A larger heap only puts off the end, so mend this before any finding below it. " + howToFindHolders()
                        + (flags.isEmpty() ? "" : " For a dump at the end, run with " + flags());
            case HEAP_TOO_SMALL -> "Give it a heap of at least three times the live set, or keep less." + flags;
            case PREMATURE_PROMOTION -> "Make the young space large enough for such objects to die in it." + flags;
            case HUMONGOUS ->
                "Allocate such arrays less often or in pieces, or make regions over twice as large as they are."
                        + flags;
            case EXPLICIT_GC ->
                "Remove the call, which may be a library's or RMI's. Direct buffers rely on it to be freed, so test before turning it off."
                        + flags;
            case METASPACE ->
                "Raise the threshold. If Metaspace goes on growing, class loaders are being kept." + flags;
            case CPU_STARVED ->
                "Look outside the JVM: a container's CPU limit, other processes, swapping, or a slow disk under the log.";
            case FRAGMENTATION ->
                "Large objects need room in one piece. Make them smaller, give the heap more room, or use a collector that compacts."
                        + flags;
            case EVACUATION_FAILURE -> "Leave the collector more free room to copy into." + flags;
            case CONCURRENT_FAILURE, ALLOCATION_STALL ->
                "The program allocates faster than the collector frees. Give it more free room or more CPU, or allocate less."
                        + flags;
            case SLOW_SAFEPOINT ->
                "A thread ran long without a poll, most often in a counted loop or a large array copy." + flags;
            case LONG_PAUSE ->
                "Mend any finding above this one first."
                        + (flags.isEmpty()
                                ? " The Collections tab has each pause's cause."
                                : " G1 splits the work into shorter pauses." + flags);
        };
    }

    public String flags() {
        return String.join(" ", finding.flags());
    }

    private String howToFindHolders() {
        return switch (traits.origin()) {
            case SIMULATOR -> "The Objects tab has the objects that retain most.";
            case HOTSPOT, OPENJ9 ->
                "To find what holds the objects, count the classes twice while it runs, or take a heap dump.";
            default -> "Either the program keeps the objects, or the collector misses garbage.";
        };
    }

    private String textOf(Holder holder) {
        long all = finding.measure(Measure.HEAP_BYTES);
        return ObjectText.of(holder) + " retains " + Bytes.text(holder.retainedBytes())
                + (all > 0 ? " (" + NumberText.percent((double) holder.retainedBytes() / all) + ")" : "")
                + (holder.piledObjects() > 1
                        ? ": " + Counts.text(holder.piledObjects()) + " × " + ObjectText.simpleName(holder.piledClass())
                                + " under one "
                        : " in one ")
                + ObjectText.simpleName(holder.className()) + " at " + ObjectText.address(holder.address()) + ".";
    }

    private String pauses() {
        return finding.measure(Measure.TOTAL_TIME) == Readings.UNKNOWN
                ? ""
                : " That paused the program for " + time(Measure.TOTAL_TIME) + ".";
    }

    private String fullCollections() {
        return finding.measure(Measure.FULL_COLLECTIONS) <= 0
                ? ""
                : " The run needed " + Counts.text(finding.measure(Measure.FULL_COLLECTIONS), "full collection") + ".";
    }

    private String count(String noun) {
        return Counts.text(finding.measure(Measure.COUNT), noun);
    }

    private String outOf(String noun) {
        return Counts.text(finding.measure(Measure.OUT_OF), noun);
    }

    private String bytes(Measure measure) {
        return Bytes.text(finding.measure(measure));
    }

    private String time(Measure measure) {
        return NumberText.briefDuration(finding.measure(measure));
    }
}
