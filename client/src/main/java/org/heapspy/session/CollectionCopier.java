package org.heapspy.session;

import java.io.IOException;
import org.heapspy.model.Safepoint;
import org.heapspy.observe.NotAnInput;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.StallTable;

/** Copies a timeline's collections and stalls to a recording, each once and in order. */
final class CollectionCopier {
    @NotAnInput
    private int nextCollection;

    @NotAnInput
    private int nextStall;

    /** Passes over those that had ended before a safepoint. */
    void skipTo(RunIndex index, Safepoint first) {
        CollectionTable collections = index.collectionTable();
        StallTable stalls = index.stallTable();
        nextCollection = collections.span().stream()
                .filter(row -> collections.lastSafepoint(row) >= first.index())
                .findFirst()
                .orElse(collections.span().to());
        nextStall = stalls.span().stream()
                .filter(row -> stalls.endMicros(row) >= first.timeMicros())
                .findFirst()
                .orElse(stalls.span().to());
    }

    /** Writes those that had ended by a safepoint and a time, so that each comes soon after its frames. */
    void copyUpTo(RunIndex index, long safepoint, long micros, RecordingWriter writer) throws IOException {
        CollectionTable collections = index.collectionTable();
        StallTable stalls = index.stallTable();
        nextCollection = Math.max(nextCollection, collections.span().from());
        nextStall = Math.max(nextStall, stalls.span().from());
        while (collections.span().has(nextCollection) && collections.lastSafepoint(nextCollection) <= safepoint) {
            writer.report(collections.get(nextCollection++));
        }
        while (stalls.span().has(nextStall) && stalls.endMicros(nextStall) <= micros) {
            writer.report(stalls.get(nextStall++));
        }
    }

    void copyAll(RunIndex index, RecordingWriter writer) throws IOException {
        copyUpTo(index, Long.MAX_VALUE, Long.MAX_VALUE, writer);
    }
}
