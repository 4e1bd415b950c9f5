package org.heapspy.analysis.findings;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.model.Defect;
import org.heapspy.model.Readings;
import org.heapspy.model.VmProcess;
import org.jspecify.annotations.Nullable;

/**
 * What a rule found in one process, or a note that the rule lacks data.
 *
 * @param stretch null only if the result is {@link CannotTell}
 */
public record Finding(
        RuleName rule,
        Result result,
        Severity severity,
        VmProcess process,
        @Nullable Stretch stretch,
        Remedy remedy) {
    /** Ordered from most to least severe. */
    public enum Severity {
        PROBLEM,
        WARNING,
        NOTE
    }

    /** Whether the finding is about the objects of one snapshot, and not about a stretch of time. */
    public boolean isOfSnapshot() {
        return result instanceof DumpAtErrorRule.ThreadOutOfMemory
                || EnumSet.of(RuleName.CLASS_LOADER_LEAK, RuleName.FINALIZER_BACKLOG, RuleName.HOLDER, RuleName.WASTE)
                        .contains(rule);
    }

    /** Present if the finding is about a bug in the collector itself. */
    public Optional<Defect> defect() {
        return result instanceof DefectRule.Found found ? Optional.of(found.defect()) : Optional.empty();
    }

    public boolean cannotTell() {
        return result instanceof CannotTell;
    }

    /** The safepoint that shows the finding best, or {@link Readings#UNKNOWN}. */
    public long safepoint() {
        return stretch == null ? Readings.UNKNOWN : stretch.safepoint();
    }

    /** The holders that the finding blames, if the source has objects. */
    public List<Holder> holders() {
        return result.holders();
    }
}
