package org.heapspy.timeline;

import java.util.Iterator;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Stall;
import org.jspecify.annotations.Nullable;

/** Feeds the rules from an index, in the order in which its source would have. */
final class IndexReplay {
    private IndexReplay() {}

    static Evidence evidenceOf(RunIndex index) {
        FrameIndex frames = index.frames();
        var evidence = new Evidence(index.run().traits(), frames.first() == 0);
        index.processes().forEach(evidence::report);
        Iterator<AllocationFailure> failures = index.failures().iterator();
        AllocationFailure failure = next(failures);
        Iterator<GcCollection> collections = index.collections().iterator();
        Iterator<Stall> stalls = index.stalls().iterator();
        GcCollection collection = next(collections);
        Stall stall = next(stalls);
        for (int at = frames.first(); at < frames.end(); at++) {
            for (;
                    stall != null && stall.startMicros() < frames.timeMicros(at) && at > frames.first();
                    stall = next(stalls)) {
                evidence.report(stall);
            }
            evidence.frame(
                    frames.index(at),
                    frames.timeMicros(at),
                    new HeapUse(frames.used(at), frames.capacity(at), frames.inBytes()),
                    frames.limit(at),
                    frames.allocated(at));
            for (;
                    collection != null && collection.lastSafepoint() <= frames.index(at);
                    collection = next(collections)) {
                evidence.report(collection);
            }
            for (; failure != null && failure.safepoint() <= frames.index(at); failure = next(failures)) {
                evidence.report(failure);
            }
        }
        for (; failure != null; failure = next(failures)) {
            evidence.report(failure);
        }
        for (; stall != null; stall = next(stalls)) {
            evidence.report(stall);
        }
        return evidence;
    }

    private static <T> @Nullable T next(Iterator<T> items) {
        return items.hasNext() ? items.next() : null;
    }
}
