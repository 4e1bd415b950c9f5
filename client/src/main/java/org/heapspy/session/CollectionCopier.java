package org.heapspy.session;

import java.io.IOException;
import org.heapspy.model.Report;
import org.heapspy.model.Safepoint;
import org.heapspy.observe.NotAnInput;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.StallTable;

/** Copies a timeline's collections, stalls, processes and failures, each once and in order. */
final class CollectionCopier {
    @NotAnInput
    private int nextCollection;

    @NotAnInput
    private int nextStall;

    @NotAnInput
    private int nextProcess;

    @NotAnInput
    private int nextFailure;

    interface Receiver {
        void report(Report report) throws IOException;
    }

    /** Skips everything that ended before a safepoint. */
    void skipTo(RunIndex index, Safepoint first) {
        CollectionTable collections = index.collectionTable();
        StallTable stalls = index.stallTable();
        nextCollection = collections.span().stream()
                .filter(row -> collections.lastSafepoint(row) >= first.index())
                .findFirst()
                .orElse(collections.span().to());
        nextFailure = index.allFailures().size();
        nextStall = stalls.span().stream()
                .filter(row -> stalls.endMicros(row) >= first.timeMicros())
                .findFirst()
                .orElse(stalls.span().to());
    }

    /** Writes those that had ended by a safepoint and a time, so that each comes soon after its frames. */
    void copyUpTo(RunIndex index, long safepoint, long micros, Receiver receiver) throws IOException {
        CollectionTable collections = index.collectionTable();
        StallTable stalls = index.stallTable();
        copyProcessesUpTo(index, safepoint, receiver);
        nextCollection = Math.max(nextCollection, collections.span().from());
        nextStall = Math.max(nextStall, stalls.span().from());
        while (collections.span().has(nextCollection) && collections.lastSafepoint(nextCollection) <= safepoint) {
            receiver.report(collections.get(nextCollection++));
        }
        while (stalls.span().has(nextStall) && stalls.endMicros(nextStall) <= micros) {
            receiver.report(stalls.get(nextStall++));
        }
        while (nextFailure < index.allFailures().size()
                && index.allFailures().get(nextFailure).safepoint() <= safepoint) {
            receiver.report(index.allFailures().get(nextFailure++));
        }
    }

    /** A process comes before its first frame. */
    void copyProcessesUpTo(RunIndex index, long safepoint, Receiver receiver) throws IOException {
        while (nextProcess < index.processes().size()
                && index.processes().get(nextProcess).firstSafepoint() <= safepoint) {
            receiver.report(index.processes().get(nextProcess++));
        }
    }

    void copyAll(RunIndex index, Receiver receiver) throws IOException {
        copyUpTo(index, Long.MAX_VALUE, Long.MAX_VALUE, receiver);
    }
}
