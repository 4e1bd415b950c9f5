package org.heapspy.hotspot.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/**
 * Emits frames in time order. ZGC logs a cycle's starting heap usage only at its end, so the frames in between wait.
 */
final class FrameOrder {
    private static final int LONGEST_WAIT = 10_000;

    private final JvmFrameEmitter frames;
    private final Consumer<Readings> added;
    private final Deque<Moment> waiting = new ArrayDeque<>();
    private final Map<Long, Moment> reserved = new LinkedHashMap<>();

    private static final class Moment {
        final long micros;

        /** Null while the moment is only a placeholder. */
        @Nullable
        Runnable action;

        Moment(long micros) {
            this.micros = micros;
        }
    }

    FrameOrder(JvmFrameEmitter frames, Consumer<Readings> added) {
        this.added = added;
        this.frames = frames;
    }

    /** Adds a placeholder for the start of a cycle. */
    void reserve(long gcId, long micros) {
        abandon(gcId);
        var moment = new Moment(micros);
        reserved.put(gcId, moment);
        waiting.add(moment);
    }

    void abandon(long gcId) {
        waiting.remove(reserved.remove(gcId));
        emitReady();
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
        long time = moment.micros;
        moment.action = () -> {
            frames.add(time, readings, picture);
            added.accept(readings);
        };
        emitReady();
    }

    /** Runs an action after the frames that have been added so far. */
    void then(Runnable action) {
        var moment = new Moment(0);
        moment.action = action;
        waiting.add(moment);
        emitReady();
    }

    private void emitReady() {
        while (!waiting.isEmpty() && (waiting.getFirst().action != null || waiting.size() > LONGEST_WAIT)) {
            Moment moment = waiting.removeFirst();
            if (moment.action == null) {
                reserved.values().remove(moment);
            } else {
                moment.action.run();
            }
        }
    }
}
