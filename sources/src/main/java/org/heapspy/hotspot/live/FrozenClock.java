package org.heapspy.hotspot.live;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Stall;

/** Takes the time for which we have frozen a JVM out of its run, so that a freeze changes no rate. */
final class FrozenClock {
    /** Older freezes are forgotten, since no log line arrives that many freezes late. */
    private static final int FREEZES_KEPT = 1000;

    /** By the JVM's uptime at their start. */
    private final NavigableMap<Long, Freeze> freezes = new TreeMap<>();

    private long lastFrameMicros;

    private record Freeze(long earlierMicros, long micros) {}

    /** The JVM has been frozen since an uptime, and for so long. */
    void frozen(long uptimeMicros, long micros) {
        freezes.put(uptimeMicros, new Freeze(frozenBefore(uptimeMicros), micros));
        if (freezes.size() > FREEZES_KEPT) {
            freezes.pollFirstEntry();
        }
    }

    Frame adjusted(Frame frame) {
        Safepoint at = frame.safepoint();
        long before = lastFrameMicros;
        lastFrameMicros = Math.max(before, running(at.timeMicros()));
        if (freezes.isEmpty()) {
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
        return uptimeMicros - frozenBefore(uptimeMicros);
    }

    private long frozenBefore(long uptimeMicros) {
        Map.Entry<Long, Freeze> last = freezes.lowerEntry(uptimeMicros);
        return last == null
                ? 0
                : last.getValue().earlierMicros() + Math.min(last.getValue().micros(), uptimeMicros - last.getKey());
    }
}
