package org.heapspy.analysis.findings;

/** The source lacks what a rule would need. */
public record CannotTell(@Override RuleName rule, Lack lack) implements Result {
    public enum Lack {
        OLD_COLLECTIONS,
        HEAP_SIZES,
        CAUSES,
        PAUSES,
        CPU_TIMES,
        VM_SAFEPOINTS
    }
}
