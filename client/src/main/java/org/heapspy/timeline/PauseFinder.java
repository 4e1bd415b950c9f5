package org.heapspy.timeline;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;

/** Finds the pauses in a run, and the heap's use at the start of each collection. */
public final class PauseFinder {
    public static final long NONE = Readings.UNKNOWN;

    /** More collections than this never overlap, so older starts have lost their ends. */
    private static final int MOST_OPEN = 16;

    private final NamedPauses byName;
    private final Map<Long, Long> usedAtStart = new LinkedHashMap<>();
    private long usedBefore = Readings.UNKNOWN;
    private boolean hasReadings;
    private boolean found;
    private boolean missed;

    public PauseFinder(List<String> events) {
        byName = new NamedPauses(events);
    }

    /** The length of the pause that this safepoint ends, or {@link #NONE}. */
    public long next(Safepoint safepoint, long[] counts, Readings known, long used) {
        long pause;
        if (known.equals(Readings.NONE)) {
            pause = byName.next(safepoint, counts, used);
            usedBefore = byName.usedBefore();
            missed |= byName.isEnd(safepoint.event());
        } else {
            pause = known.pauseMicros();
            usedBefore = pair(known, used);
            hasReadings = true;
            missed |= known.phase() == Readings.Phase.AFTER;
        }
        found |= pause != NONE;
        return pause;
    }

    /** False if the source has no way to give pauses, or has collected without giving any. */
    public boolean knowsPauses() {
        return found || (!missed && (hasReadings || byName.isPossible()));
    }

    /** At the start of the collection that the latest safepoint ends, where that is known. */
    long usedBefore() {
        return usedBefore;
    }

    private long pair(Readings known, long used) {
        if (known.phase() == Readings.Phase.BEFORE) {
            usedAtStart.put(known.gcId(), used);
            if (usedAtStart.size() > MOST_OPEN) {
                usedAtStart.remove(usedAtStart.keySet().iterator().next());
            }
        }
        return known.phase() == Readings.Phase.AFTER
                ? requireNonNullElse(usedAtStart.remove(known.gcId()), Readings.UNKNOWN)
                : Readings.UNKNOWN;
    }
}
