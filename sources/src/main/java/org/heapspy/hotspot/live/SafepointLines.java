package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.model.EventFilter;
import org.jspecify.annotations.Nullable;

/** Groups a running JVM's log by safepoint, and tells its {@link FreezeController} at which markers it may be held. */
final class SafepointLines {
    private static final int MOST_HELD_BACK = 1_000_000;

    private final GcLog log;
    private final FreezeController holds;
    private final PauseRequests requests;
    private final Supplier<List<String>> events;

    /** The filters of the pauses in the safepoint that is being read. */
    private final List<EventFilter> pausesRead = new ArrayList<>();

    /** With samples, lines wait for the safepoint's end, since only then does memory show what they tell of. */
    private @Nullable List<String> heldBack;

    private long begun;

    SafepointLines(GcLog log, FreezeController holds, PauseRequests requests, Supplier<List<String>> events) {
        this.log = log;
        this.holds = holds;
        this.requests = requests;
        this.events = events;
    }

    /** Only those of a JVM whose memory is sampled are counted. */
    long begun() {
        return begun;
    }

    boolean isHoldingBack() {
        return heldBack != null;
    }

    /** Tells whether it has kept the line for the end of a safepoint. */
    boolean holdBack(String line) {
        return heldBack != null && heldBack.size() < MOST_HELD_BACK && heldBack.add(line);
    }

    void readHeldBack() {
        List<String> lines = requireNonNullElse(heldBack, List.of());
        heldBack = null;
        lines.forEach(log::line);
        log.flush();
    }

    void notePause(EventFilter filter) {
        pausesRead.add(filter);
    }

    void marker(VmOperationLine marker, @Nullable MemoryWatcher memory) {
        if (marker.endsSafepoint()) {
            end(marker, memory);
        } else if (memory != null && marker.beginsSafepoint()) {
            begin(marker, memory);
        }
    }

    private void begin(VmOperationLine marker, MemoryWatcher memory) {
        begun++;
        heldBack = requireNonNullElseGet(heldBack, ArrayList::new);
        memory.noteStamp(marker.stamp());
        memory.safepointBegins();
        // The collector has not started its clock yet, so a hold here is no part of the pause that it logs.
        if (marker.collects()) {
            holds.stopAt(
                    marker.stamp(),
                    MemoryWatcher.Stop.BEFORE_COLLECTION,
                    List.of(requests.filterOf(events.get().indexOf(MemoryWatcher.BEFORE_COLLECTION))));
        } else {
            holds.stopAt(requests.wantHeldAtOnce() ? marker.stamp() : -1, MemoryWatcher.Stop.OTHER, List.of());
        }
    }

    private void end(VmOperationLine marker, @Nullable MemoryWatcher memory) {
        if (memory == null) {
            readHeldBack();
        } else {
            memory.safepointEnds(holds.isArmed(), this::readHeldBack);
        }
        holds.stopAt(pausesRead.isEmpty() ? -1 : marker.stamp(), MemoryWatcher.Stop.AFTER_COLLECTION, pausesRead);
        pausesRead.clear();
    }
}
