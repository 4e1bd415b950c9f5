package org.heapspy.hotspot.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/**
 * Puts moments in the order of their times. ZGC logs the heap's use at the start of a cycle only at its end, so the
 * moments in between wait for that.
 */
final class FrameOrder {
    private static final int LONGEST_WAIT = 10_000;

    private final JvmFrameEmitter frames;
    private final Deque<Moment> waiting = new ArrayDeque<>();
    private final Map<Long, Moment> reserved = new LinkedHashMap<>();

    private static final class Moment {
        final long micros;

        @Nullable
        Readings readings;

        @Nullable
        List<Space> picture;

        Moment(long micros) {
            this.micros = micros;
        }
    }

    FrameOrder(JvmFrameEmitter frames) {
        this.frames = frames;
    }

    /** Keeps a place for the start of a cycle. */
    void reserve(long gcId, long micros) {
        abandon(gcId);
        var moment = new Moment(micros);
        reserved.put(gcId, moment);
        waiting.add(moment);
    }

    void abandon(long gcId) {
        waiting.remove(reserved.remove(gcId));
        tell();
    }

    void abandonAll() {
        List.copyOf(reserved.keySet()).forEach(this::abandon);
    }

    void add(long micros, Readings readings, @Nullable List<Space> picture) {
        Moment moment = readings.phase() == Readings.Phase.BEFORE ? reserved.remove(readings.gcId()) : null;
        if (moment == null) {
            moment = new Moment(micros);
            waiting.add(moment);
        }
        moment.readings = readings;
        moment.picture = picture;
        tell();
    }

    private void tell() {
        while (!waiting.isEmpty() && (waiting.getFirst().readings != null || waiting.size() > LONGEST_WAIT)) {
            Moment moment = waiting.removeFirst();
            if (moment.readings == null) {
                reserved.values().remove(moment);
            } else {
                frames.add(moment.micros, moment.readings, moment.picture);
            }
        }
    }
}
