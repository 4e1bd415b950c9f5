package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.heapspy.hotspot.log.GcLog;
import org.jspecify.annotations.Nullable;

/** Groups a running JVM's log by VM safepoint, and tells its {@link FreezeController} at which markers it may be frozen. */
final class VmSafepointLines {
    private static final int MOST_BUFFERED = 1_000_000;

    private final GcLog parser;
    private final FreezeController freezes;
    private final @Nullable MemoryWatcher memory;
    private final Supplier<List<String>> events;

    /** The events of the pauses in the VM safepoint that is being read. */
    private final List<Integer> pausesRead = new ArrayList<>();

    /** With samples, lines wait for the VM safepoint's end, since only then does memory show what they describe. */
    private @Nullable List<String> buffered;

    private long begun;

    VmSafepointLines(
            GcLog parser, FreezeController freezes, @Nullable MemoryWatcher memory, Supplier<List<String>> events) {
        this.parser = parser;
        this.freezes = freezes;
        this.memory = memory;
        this.events = events;
    }

    /** Only those of a JVM whose memory is sampled are counted. */
    long begun() {
        return begun;
    }

    boolean isBuffering() {
        return buffered != null;
    }

    void line(String line) {
        if (buffered != null && buffered.size() < MOST_BUFFERED) {
            buffered.add(line);
        } else {
            parser.line(line);
        }
    }

    void flush() {
        List<String> lines = requireNonNullElse(buffered, List.of());
        buffered = null;
        lines.forEach(parser::line);
        parser.flush();
    }

    void notePause(int event) {
        pausesRead.add(event);
    }

    void marker(VmOperationLine marker) {
        if (marker.endsVmSafepoint()) {
            end(marker);
        } else if (memory != null && marker.beginsVmSafepoint()) {
            begin(marker, memory);
        }
    }

    private void begin(VmOperationLine marker, MemoryWatcher sampled) {
        begun++;
        buffered = requireNonNullElseGet(buffered, ArrayList::new);
        sampled.noteStamp(marker.stamp());
        sampled.vmSafepointBegins();
        // The collector has not started its clock yet, so a freeze here is no part of the pause that it logs.
        freezes.offer(
                marker.collects()
                        ? new FreezePoint(
                                marker.stamp(),
                                FreezePoint.Kind.BEFORE_COLLECTION,
                                List.of(events.get().indexOf(MemoryWatcher.BEFORE_COLLECTION)))
                        : new FreezePoint(marker.stamp(), FreezePoint.Kind.OTHER, List.of()));
    }

    private void end(VmOperationLine marker) {
        if (memory == null) {
            flush();
        } else {
            memory.vmSafepointEnds(freezes.isArmed(), this::flush);
        }
        if (!pausesRead.isEmpty()) {
            freezes.offer(new FreezePoint(marker.stamp(), FreezePoint.Kind.AFTER_COLLECTION, List.copyOf(pausesRead)));
            pausesRead.clear();
        }
    }
}
