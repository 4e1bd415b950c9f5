package org.heapspy.analysis.findings;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;

/**
 * Passes a run to the rules in a fixed order, however the source interleaved its frames and reports. A collection or a
 * failure comes right after its last frame, and a stall comes after the last frame before its start. To allow for late
 * reports, recent frames are buffered.
 */
final class RunOrder {
    /** A report may come this many frames late. */
    private static final int MOST_FRAMES = 256;

    /** This many reports of one kind may arrive before their frames. */
    private static final int MOST_REPORTS = 4096;

    /** The figures of a frame that the rules need. */
    record Sample(long safepoint, long micros, HeapUse use, long limitBytes, long allocatedBytes) {}

    final PendingReports<GcCollection> collections;
    final PendingReports<Stall> stalls;
    final PendingReports<AllocationFailure> failures;
    private final Deque<Sample> frames = new ArrayDeque<>();
    private final LongFunction<ProcessEvidence> atSafepoint;
    private long safepoint = Readings.UNKNOWN;

    RunOrder(LongFunction<ProcessEvidence> atSafepoint, IntFunction<ProcessEvidence> ofProcess) {
        this.atSafepoint = atSafepoint;
        collections =
                new PendingReports<>(each -> ofProcess.apply(each.process()).add(each));
        stalls = new PendingReports<>(each -> ofProcess.apply(each.process()).add(each, safepoint));
        failures = new PendingReports<>(each -> ofProcess.apply(each.process()).add(each));
    }

    void add(Sample frame) {
        frames.add(frame);
        if (frames.size() > MOST_FRAMES) {
            passNextFrame();
        }
    }

    /** Call this after the last frame and report. */
    void flush() {
        while (!frames.isEmpty()) {
            passNextFrame();
        }
        collections.passWhile(each -> true);
        failures.passWhile(each -> true);
        stalls.passWhile(each -> true);
    }

    private void passNextFrame() {
        Sample frame = frames.remove();
        if (safepoint != Readings.UNKNOWN) {
            stalls.passWhile(stall -> stall.startMicros() < frame.micros());
        }
        safepoint = frame.safepoint();
        atSafepoint.apply(safepoint).add(frame);
        collections.passWhile(collection -> collection.lastSafepoint() <= frame.safepoint());
        failures.passWhile(failure -> failure.safepoint() <= frame.safepoint());
    }

    /** The reports of one kind that are waiting for their frames, in order of arrival. */
    final class PendingReports<T> {
        private final Consumer<T> consumer;
        private final Deque<T> waiting = new ArrayDeque<>();
        private Iterator<T> stored = Collections.emptyIterator();

        private PendingReports(Consumer<T> consumer) {
            this.consumer = consumer;
        }

        void add(T report) {
            waiting.add(report);
            while (waiting.size() > MOST_REPORTS) {
                if (frames.isEmpty()) {
                    consumer.accept(waiting.remove());
                } else {
                    passNextFrame();
                }
            }
        }

        /** The iterator is read lazily, so a long run's reports are never all in memory. */
        void takeFrom(Iterator<T> reports) {
            stored = reports;
        }

        private void passWhile(Predicate<T> isDue) {
            while (hasNext() && isDue.test(waiting.element())) {
                consumer.accept(waiting.remove());
            }
        }

        private boolean hasNext() {
            return !waiting.isEmpty() || (stored.hasNext() && waiting.add(stored.next()));
        }
    }
}
