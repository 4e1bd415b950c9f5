package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.model.Sighting;

/** Tracks one object from each freeze of a JVM to the next. Any thread may ask for its trail. */
public final class ObjectFollower {
    private static final int LONGEST_TRAIL = 1000;

    private final JvmMemory jvm;
    private volatile List<Sighting> trail = List.of();
    private long klass;

    public ObjectFollower(JvmMemory jvm) {
        this.jvm = jvm;
    }

    public List<Sighting> trail() {
        return trail;
    }

    synchronized void start(long safepoint, long address) {
        if (last().filter(seen -> seen.safepoint() == safepoint && seen.address() == address)
                .isEmpty()) {
            trail = List.of(new Sighting(safepoint, Sighting.Fate.STAYED, address, address));
        }
    }

    /** Records the object's class before the JVM resumes, since only that can later confirm the object's identity. */
    synchronized void leaving() {
        try {
            Memory memory = jvm.fresh();
            klass = last().map(seen -> new ObjectHeaders(jvm.tables, memory).classOf(memory, seen.address()))
                    .orElse(0L);
        } catch (TornReadException | UnknownJvmException e) {
            klass = 0;
        }
    }

    /** Records that the collector has not run since the last freeze. */
    public synchronized void stayed(long safepoint) {
        last().ifPresent(seen -> add(new Sighting(safepoint, Sighting.Fate.STAYED, seen.address(), seen.address())));
    }

    public synchronized void lose(long safepoint, Sighting.Fate how) {
        last().ifPresent(seen -> add(new Sighting(safepoint, how, seen.address(), Readings.UNKNOWN)));
    }

    /** Tracks the object across a pause. The JVM is frozen at the end of the pause, and was frozen at its start. */
    public synchronized void cross(long safepoint, Evacuation evacuation) {
        try {
            last().ifPresent(seen -> cross(safepoint, evacuation, seen.address()));
        } catch (TornReadException | UnknownJvmException e) {
            lose(safepoint, Sighting.Fate.LOST);
        }
    }

    private void cross(long safepoint, Evacuation evacuation, long address) {
        Memory memory = jvm.fresh();
        var headers = new ObjectHeaders(jvm.tables, memory);
        HeapSample.Area area = evacuation.before().areaAt(address);
        Evacuation.Effect effect = area == null ? Evacuation.Effect.UNKNOWN : evacuation.effectOn(area);
        long copy = effect == Evacuation.Effect.EMPTIED ? headers.forwardee(memory, address) : 0;
        boolean inHeap = copy == 0 || evacuation.after().areaAt(copy) != null;
        if (effect == Evacuation.Effect.UNKNOWN
                || !inHeap
                || klass == 0
                || headers.classOf(memory, copy == 0 ? address : copy) != klass) {
            lose(safepoint, Sighting.Fate.LOST);
        } else if (copy != 0) {
            add(new Sighting(safepoint, Sighting.Fate.MOVED, address, copy));
        } else if (effect == Evacuation.Effect.KEPT) {
            stayed(safepoint);
        } else {
            lose(safepoint, Sighting.Fate.DIED);
        }
    }

    private Optional<Sighting> last() {
        List<Sighting> known = trail;
        return known.stream()
                .skip(Math.max(0, known.size() - 1))
                .filter(Sighting::isThere)
                .findFirst();
    }

    private void add(Sighting next) {
        trail = Stream.concat(trail.stream().skip(trail.size() / LONGEST_TRAIL), Stream.of(next))
                .toList();
    }
}
