package org.heapspy.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Remedy;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.findings.Stretch;
import org.heapspy.model.Bytes;
import org.heapspy.model.VmProcess;

/** The words for a finding on one run. */
public final class FindingText {
    private final Finding finding;
    private final Diagnosis diagnosis;
    private final Wording wording;

    public FindingText(Finding finding, Diagnosis diagnosis) {
        this.finding = finding;
        this.diagnosis = diagnosis;
        wording = Wording.of(finding, diagnosis.evidence().traits().origin());
    }

    /** One for each finding, however many processes have it. */
    public static List<FindingText> ofDistinct(Diagnosis diagnosis) {
        return diagnosis.distinct().stream()
                .map(finding -> new FindingText(finding, diagnosis))
                .toList();
    }

    /** The verdict for a run that has no problem or warning. */
    public static String verdict(List<Finding> notes) {
        return notes.stream().anyMatch(FindingText::suspectsLeak)
                ? "Nothing is clearly wrong, but there may be a leak."
                : "No rule finds anything wrong.";
    }

    public static boolean suspectsLeak(Finding note) {
        return note.rule() == RuleName.LEAK;
    }

    /** Counted from 1, as people count. */
    public static String nameOf(VmProcess process) {
        return "process " + (process.index() + 1)
                + (process.name().isEmpty() ? "" : " (" + Printable.line(process.name()) + ")");
    }

    public Finding finding() {
        return finding;
    }

    public String severity() {
        return finding.severity().name().toLowerCase(Locale.ROOT);
    }

    /** The title, without the processes. */
    public String subject() {
        return wording.title();
    }

    public String title() {
        return wording.title()
                + (hasProcesses() && !finding.cannotTell()
                        ? ", in " + diagnosis.alike(finding).size() + " of " + diagnosis.processes() + " processes"
                        : "");
    }

    public String evidence() {
        Stretch stretch = finding.stretch();
        if (stretch == null
                || (finding.rule() == RuleName.NATIVE_MEMORY && stretch.toMicros() == 0)
                || finding.isOfSnapshot()
                || finding.defect().isPresent()) {
            return wording.evidence();
        }
        return (hasProcesses()
                        ? "In " + nameOf(finding.process()) + ", " + when(stretch, "at", "from") + " of its uptime"
                        : when(stretch, "At", "From"))
                + ": " + startingLow(wording.evidence());
    }

    public String advice() {
        Remedy remedy = finding.remedy();
        if (remedy.isSymptom()) {
            return "Fix the findings above first: a heap that is filling up causes this.";
        }
        Remedy.HeapSize heap = remedy.heap();
        boolean suggestsDump = (finding.rule() == RuleName.LEAK || finding.rule() == RuleName.OUT_OF_MEMORY)
                && heap == null
                && !finding.cannotTell();
        String lead = suggestsDump ? " For a heap dump on OutOfMemoryError, run with " : " Run with ";
        return (wording.advice()
                        + (heap == null ? "" : " " + reasonFor(heap))
                        + (remedy.flags().isEmpty() ? "" : lead + String.join(" ", remedy.flags())))
                .strip();
    }

    private boolean hasProcesses() {
        return diagnosis.processes() > 1;
    }

    private String when(Stretch stretch, String at, String from) {
        long start = finding.process().startMicros();
        String first = NumberText.briefUptime(stretch.fromMicros() - start);
        String last = NumberText.briefUptime(stretch.toMicros() - start);
        return first.equals(last) ? at + " " + first : from + " " + first + " to " + last;
    }

    /** Lowers the first letter, unless the sentence starts with a name. */
    private static String startingLow(String sentence) {
        return sentence.startsWith("System.") || sentence.startsWith("Metaspace")
                ? sentence
                : Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
    }

    private static String reasonFor(Remedy.HeapSize heap) {
        String size = "A heap of " + Bytes.text(heap.bytes()) + " is ";
        String limit = "the present limit of " + Bytes.text(heap.limitBytes());
        String memory = "the " + Bytes.text(heap.memoryBytes()) + " that the machine or container has";
        String fits = heap.memoryBytes() > 0
                ? ", and fits in " + memory + "."
                : ". The source does not say whether the machine has that much.";
        return switch (heap.basis()) {
            case LIVE_SET -> size + "three times the live set of " + Bytes.text(heap.liveBytes()) + fits;
            case LIMIT ->
                size
                        + BigDecimal.valueOf((double) heap.bytes() / heap.limitBytes())
                                .round(new MathContext(2))
                                .stripTrailingZeros()
                                .toPlainString()
                        + " times " + limit + fits;
            case YOUNG_SPACE -> size + limit + " plus enough to at least double the young space" + fits;
            case REGIONS -> size + "32 of the larger regions, the minimum for G1" + fits;
            case MEMORY ->
                size
                        + (heap.bytes() < 0.74 * heap.memoryBytes()
                                ? "what remains of " + memory + ", after the JVM's non-heap memory."
                                : "three quarters of " + memory + ", and the JVM needs the rest.");
            case NO_ROOM -> "The heap cannot grow within " + memory + ", so add memory before enlarging the heap.";
            case LIMIT_UNKNOWN ->
                "The source does not give the maximum heap size, so heapspy cannot suggest a new size.";
        };
    }
}
