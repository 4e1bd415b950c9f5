package org.heapspy.analysis.findings;

/** The result of a rule that needs data which the source does not give. */
public record CannotTell(Lack lack) implements Result {
    public enum Lack {
        OLD_COLLECTIONS,
        HEAP_SIZES,
        CAUSES,
        PAUSES,
        CPU_TIMES,
        VM_SAFEPOINTS
    }
}
