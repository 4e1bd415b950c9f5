package org.heapspy.model;

import java.util.Comparator;

/** A fault in the collector itself. */
public sealed interface Defect extends Report permits Corruption, Defect.FailedAssertion, Defect.Crash {
    /** Within one safepoint the verifier's finding comes first, since it is the most informative. */
    Comparator<Defect> EARLIEST_FIRST = Comparator.comparingLong(Defect::safepoint)
            .thenComparing(defect -> !(defect instanceof Corruption))
            .thenComparing(Crash.class::isInstance);

    /** The safepoint at which the defect shows. */
    long safepoint();

    /**
     * One of the collector's own assertions has failed. This is reported before the safepoint's frame, because the
     * runtime may die before it sends the frame.
     *
     * @param address 0 if the collector gave none
     */
    record FailedAssertion(@Override long safepoint, String message, long address) implements Defect {
        public FailedAssertion {
            message = Secrets.maskText(message);
        }
    }

    /**
     * The runtime exited or disconnected without announcing the end of its run.
     *
     * @param safepoint the last safepoint that arrived, or {@link Readings#UNKNOWN}
     * @param event the name of that safepoint's event
     */
    record Crash(@Override long safepoint, String event, Ending ending) implements Defect {}

    /** The order is the recording format's. */
    enum Ending {
        BETWEEN_SAFEPOINTS,
        WHILE_SENDING,
        /** Printed output has no end marker, so ending inside a collection is the only sign of a crash. */
        OUTPUT_ENDS_IN_COLLECTION
    }
}
