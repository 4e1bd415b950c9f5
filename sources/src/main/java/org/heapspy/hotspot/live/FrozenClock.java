package org.heapspy.hotspot.live;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Stall;

/** Takes the time for which we have held a JVM out of its run, so that holding it changes no rate. */
final class FrozenClock {
    /** Nothing is reported so long after it happened. */
    private static final int HOLDS_KEPT = 1000;

    /** By the JVM's uptime at their start. */
    private final NavigableMap<Long, Freeze> holds = new TreeMap<>();

    private long lastFrameMicros;

    private record Freeze(long earlierMicros, long micros) {}

    /** The JVM has been held since an uptime, and for so long. */
    void frozen(long uptimeMicros, long micros) {
        holds.put(uptimeMicros, new Freeze(heldBefore(uptimeMicros), micros));
        if (holds.size() > HOLDS_KEPT) {
            holds.pollFirstEntry();
        }
    }

    Frame adjusted(Frame frame) {
        Safepoint at = frame.safepoint();
        long before = lastFrameMicros;
        lastFrameMicros = Math.max(before, running(at.timeMicros()));
        if (holds.isEmpty()) {
            return frame;
        }
        return new Frame(
                new Safepoint(
                        at.index(),
                        at.event(),
                        lastFrameMicros,
                        at.index() == 0 ? 0 : lastFrameMicros - before,
                        at.compensationMicros()),
                frame.counts(),
                frame.spaces(),
                frame.readings(),
                frame.narration(),
                frame.objects());
    }

    Report adjusted(Report report) {
        if (report instanceof Stall stall) {
            return new Stall(
                    stall.kind(), running(stall.startMicros()), stall.micros(), stall.thread(), stall.stoppedMicros());
        }
        return report instanceof GcCollection collection ? collection.withTimes(this::running) : report;
    }

    private long running(long uptimeMicros) {
        return uptimeMicros - heldBefore(uptimeMicros);
    }

    private long heldBefore(long uptimeMicros) {
        Map.Entry<Long, Freeze> last = holds.lowerEntry(uptimeMicros);
        return last == null
                ? 0
                : last.getValue().earlierMicros() + Math.min(last.getValue().micros(), uptimeMicros - last.getKey());
    }
}
