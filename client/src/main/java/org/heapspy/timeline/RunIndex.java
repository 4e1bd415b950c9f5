package org.heapspy.timeline;

import java.util.AbstractList;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.jspecify.annotations.Nullable;

/**
 * A run's frames, collections and stalls as they stood at one moment, or those of a range. It never changes, and any
 * thread may read it while the source goes on. The tables are always the whole run's: the methods here pick the range's
 * rows from them, and so take time in proportion to the run.
 */
public record RunIndex(
        Run run,
        FrameIndex frames,
        CollectionTable collectionTable,
        StallTable stallTable,
        List<VmProcess> processes,
        List<AllocationFailure> allFailures,
        Bounds bounds) {
    private static final int MOST_WITHIN_A_CYCLE = 256;

    /** Both ends are included. A range that reaches an end of the run is open there. */
    record Bounds(long firstSafepoint, long lastSafepoint, long fromMicros, long toMicros) {
        static final Bounds ALL = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE);
        static final Bounds NONE = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE);
    }

    /** Only what belongs to a range of positions, if one is given. */
    public RunIndex limitedTo(@Nullable Span range) {
        FrameIndex part = frames.limitedTo(range);
        return part.size() == frames.size()
                ? this
                : new RunIndex(run, part, collectionTable, stallTable, processes, allFailures, boundsOf(part));
    }

    /** The collections that overlap the range. Each is unpacked on access. */
    public List<GcCollection> collections() {
        return listOf(collectionRows().toArray(), collectionTable::get);
    }

    /** The stalls that overlap the range. Each is unpacked on access. */
    public List<Stall> stalls() {
        return listOf(stallRows().toArray(), stallTable::get);
    }

    /** Those within the range. */
    public List<AllocationFailure> failures() {
        return allFailures.stream().filter(failure -> has(failure.safepoint())).toList();
    }

    /** Empty unless the run has several. */
    public Optional<VmProcess> processAt(long safepoint) {
        return processes.size() < 2
                ? Optional.empty()
                : Optional.of(processes.get(Math.max(
                        0,
                        new Span(0, processes.size())
                                        .firstWhere(at -> processes.get(at).firstSafepoint() > safepoint)
                                - 1)));
    }

    public IntStream collectionRows() {
        if (bounds.equals(Bounds.ALL)) {
            return collectionTable.span().stream();
        }
        return collectionTable.span().stream()
                .filter(row -> collectionTable.lastSafepoint(row) >= bounds.firstSafepoint
                        && collectionTable.firstSafepoint(row) <= bounds.lastSafepoint);
    }

    /** The row of the next collection to end, if the frame at a position is one of its own. */
    public OptionalInt collectionAt(int position) {
        if (!frames.has(position)) {
            return OptionalInt.empty();
        }
        return collectionsAround(frames.index(position)).findFirst();
    }

    /** The row of the collection that a frame belongs to, once that has ended. */
    public OptionalInt collectionOf(Frame frame) {
        long gcId = frame.readings().gcId();
        return collectionsAround(frame.safepoint().index())
                .filter(row -> gcId == Readings.UNKNOWN || collectionTable.gcId(row) == gcId)
                .findFirst();
    }

    private IntStream collectionsAround(long safepoint) {
        Span rows = collectionTable.span();
        int next = rows.firstWhere(row -> collectionTable.lastSafepoint(row) >= safepoint);
        // A long cycle ends after the short collections that ran within it.
        return IntStream.range(next, Math.min(rows.to(), next + MOST_WITHIN_A_CYCLE))
                .filter(row -> collectionTable.firstSafepoint(row) <= safepoint);
    }

    public IntStream stallRows() {
        return stallTable.span().stream()
                .filter(row -> stallTable.endMicros(row) >= bounds.fromMicros
                        && stallTable.startMicros(row) <= bounds.toMicros);
    }

    public boolean has(long safepoint) {
        return safepoint >= bounds.firstSafepoint && safepoint <= bounds.lastSafepoint;
    }

    /** The rows in the {@link PauseTable} of the range's other pauses. */
    public IntStream otherPauseRows() {
        PauseTable pauses = collectionTable.pauses();
        return pauses.span().stream().filter(row -> has(pauses.safepoint(row)) && !givesPause(pauses.safepoint(row)));
    }

    /** Over the whole run, these are the figures of {@link RunTotals}. */
    public PauseStatistics pauses() {
        return PauseStatistics.of(
                LongStream.concat(
                        frames.positions().mapToLong(frames::pauseMicros).filter(micros -> micros != Readings.UNKNOWN),
                        otherPauseRows().mapToLong(collectionTable.pauses()::micros)),
                knowsPauses());
    }

    /** Statistics of the stalls' lengths in microseconds. Stalls without a length are left out. */
    public Map<Stall.Kind, LongSummaryStatistics> stallLengths() {
        Map<Stall.Kind, LongSummaryStatistics> lengths = new EnumMap<>(Stall.Kind.class);
        stallRows()
                .filter(row -> stallTable.micros(row) != Readings.UNKNOWN)
                .forEach(row -> lengths.computeIfAbsent(stallTable.kind(row), kind -> new LongSummaryStatistics())
                        .accept(stallTable.micros(row)));
        return lengths;
    }

    /** Gathers the input for the diagnosis rules. */
    public Evidence evidence(List<Defect> defects) {
        var evidence = new Evidence(run.traits(), frames.first() == 0);
        processes.forEach(evidence::report);
        defects.forEach(evidence::report);
        evidence.reports(
                collectionRows()
                        .filter(row -> has(collectionTable.lastSafepoint(row)))
                        .mapToObj(collectionTable::get)
                        .iterator(),
                stallRows().mapToObj(stallTable::get).iterator(),
                failures().iterator());
        frames.positions()
                .forEach(at -> evidence.frame(
                        frames.index(at),
                        frames.timeMicros(at),
                        new HeapUse(frames.used(at), frames.capacity(at), frames.inBytes()),
                        frames.limit(at),
                        frames.allocated(at)));
        return evidence;
    }

    private boolean knowsPauses() {
        return collectionTable.pauses().span().to() > 0
                || (RunTotals.canGivePauses(run)
                        && collectionTable.span().to() == 0
                        && stallTable.span().to() == 0);
    }

    private boolean givesPause(long safepoint) {
        if (frames.size() == 0) {
            return false;
        }
        int position = frames.positionOf(safepoint);
        return frames.index(position) == safepoint && frames.pauseMicros(position) != Readings.UNKNOWN;
    }

    private Bounds boundsOf(FrameIndex part) {
        if (part.size() == 0) {
            return Bounds.NONE;
        }
        boolean fromStart = part.first() == frames.first();
        boolean toEnd = part.end() == frames.end();
        return new Bounds(
                fromStart ? bounds.firstSafepoint : part.index(part.first()),
                toEnd ? bounds.lastSafepoint : part.index(part.end() - 1),
                fromStart ? bounds.fromMicros : part.timeMicros(part.first()),
                toEnd ? bounds.toMicros : part.timeMicros(part.end() - 1));
    }

    private static <T> List<T> listOf(int[] rows, IntFunction<T> item) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return item.apply(rows[index]);
            }

            @Override
            public int size() {
                return rows.length;
            }
        };
    }
}
