package org.heapspy.model;

import java.util.Comparator;

/** A fault in the collector itself. */
public sealed interface Defect extends Report permits Corruption, Defect.FailedAssertion, Defect.Crash {
    /** At one safepoint, the verifier's own finding says most. */
    Comparator<Defect> EARLIEST_FIRST = Comparator.comparingLong(Defect::safepoint)
            .thenComparing(defect -> !(defect instanceof Corruption))
            .thenComparing(Crash.class::isInstance);

    /** The one that shows it. */
    long safepoint();

    /**
     * It is reported before its safepoint's frame, which never comes if the runtime dies meanwhile.
     *
     * @param address 0 if the collector gave none
     */
    record FailedAssertion(@Override long safepoint, String message, long address) implements Defect {
        public FailedAssertion {
            message = Secrets.maskText(message);
        }
    }

    /**
     * The runtime has gone, and did not say that its run was over.
     *
     * @param safepoint the last that arrived, or {@link Readings#UNKNOWN}
     * @param event the name of that one
     */
    record Crash(@Override long safepoint, String event, Ending ending) implements Defect {}

    /** The order is the recording format's. */
    enum Ending {
        BETWEEN_SAFEPOINTS,
        WHILE_SENDING,
        /** A program's output has no last word, so this is all that shows a crash there. */
        OUTPUT_ENDS_IN_COLLECTION
    }
}
