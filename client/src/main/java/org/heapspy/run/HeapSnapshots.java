package org.heapspy.run;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.jspecify.annotations.Nullable;

/**
 * The frames that have a real heap's objects, each with its one analysis. Those objects are too many to store, so only
 * the latest frames are kept. Any thread may use it.
 */
final class HeapSnapshots {
    private record Snapshot(Frame frame, HeapAnalysis analysis) {
        boolean isWhole() {
            return analysis.hasRoots();
        }
    }

    private final NavigableMap<Long, Snapshot> byPosition = new ConcurrentSkipListMap<>();
    private int most;

    HeapSnapshots(int most) {
        this.most = most;
    }

    static boolean isOne(Frame frame) {
        return frame.objects() instanceof JavaHeap;
    }

    synchronized void keep(long position, Frame frame) {
        byPosition.put(position, new Snapshot(frame, analysisOf(requireNonNull(frame.objects()))));
        while (byPosition.size() > most) {
            byPosition.pollFirstEntry();
        }
    }

    /** Keeps a frame in place of the one with the same objects, if that is still kept, and returns it. */
    synchronized Frame replace(Frame frame) {
        byPosition.replaceAll((position, old) ->
                old.analysis.snapshot() == frame.objects() ? new Snapshot(frame, old.analysis) : old);
        return frame;
    }

    @Nullable
    Frame frameAt(long position) {
        Snapshot snapshot = byPosition.get(position);
        return snapshot == null ? null : snapshot.frame;
    }

    /** The frame that is kept for the same safepoint, unless that has other objects. Otherwise the frame itself. */
    Frame latestFormOf(Frame frame) {
        return byPosition.values().stream()
                .map(Snapshot::frame)
                .filter(kept -> frame.objects() == null
                        ? kept.safepoint().index() == frame.safepoint().index()
                        : kept.objects() == frame.objects())
                .findFirst()
                .orElse(frame);
    }

    Optional<Frame> latestWhole() {
        return byPosition.descendingMap().values().stream()
                .filter(Snapshot::isWhole)
                .map(Snapshot::frame)
                .findFirst();
    }

    Optional<HeapAnalysis> wholeHeapOf(Frame frame) {
        return Optional.ofNullable(frame.objects())
                .flatMap(this::find)
                .filter(Snapshot::isWhole)
                .map(Snapshot::analysis);
    }

    HeapAnalysis analysisOf(HeapSnapshot objects) {
        return find(objects).map(Snapshot::analysis).orElseGet(() -> new HeapAnalysis(objects));
    }

    synchronized void close() {
        most = 0;
        byPosition.clear();
    }

    private Optional<Snapshot> find(HeapSnapshot objects) {
        return byPosition.values().stream()
                .filter(snapshot -> snapshot.analysis.snapshot() == objects)
                .findFirst();
    }
}
