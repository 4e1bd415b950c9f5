package org.heapspy.hotspot.log;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Counts a pause inside another once. Up to JDK 11, Serial and CMS log a full collection inside the young one that
 * failed, and CMS a young one inside its remark. The inner one ends first, so each pause waits for the next.
 */
final class NestedPauses {
    private final LogCollections collections;

    private final Deque<Ended> outerFirst = new ArrayDeque<>();

    /** A pause with its pictures, of which the first may be missing. */
    record Ended(
            PauseLine pause,
            String cause,
            @Nullable HeapPicture before,
            @Nullable HeapPicture after,
            boolean hasSpaces) {}

    NestedPauses(LogCollections collections) {
        this.collections = collections;
    }

    void add(Ended next) {
        if (!outerFirst.isEmpty()
                && !next.pause().encloses(outerFirst.getFirst().pause())) {
            flush();
        }
        outerFirst.addFirst(next);
    }

    /** The whole length goes to the full collection if there is one, since that is what took the time. */
    void flush() {
        if (outerFirst.isEmpty()) {
            return;
        }
        Ended outermost = outerFirst.getFirst();
        Ended counted = outermostThat(each -> each.pause().isFull());
        Ended detailed = outermostThat(Ended::hasSpaces);
        if (counted.pause().gcId() != outermost.pause().gcId()
                && outermost.pause().isWholeCollection()) {
            collections.gaveWay(outermost.pause().gcId(), counted.pause().gcId());
        }
        for (Ended each : outerFirst) {
            emit(each, each.hasSpaces() ? each.before() : detailed.before(), Readings.Phase.BEFORE, Readings.UNKNOWN);
        }
        while (!outerFirst.isEmpty()) {
            Ended each = outerFirst.removeLast();
            emit(
                    each,
                    each.hasSpaces() ? each.after() : detailed.after(),
                    Readings.Phase.AFTER,
                    each.pause().gcId() == counted.pause().gcId()
                            ? outermost.pause().micros()
                            : Readings.UNKNOWN);
            if (each.pause().isWholeCollection()) {
                collections.linesEnd(each.pause().gcId());
            }
        }
    }

    /** The outermost pause that passes the test, or else the outermost of all. */
    private Ended outermostThat(Predicate<Ended> test) {
        for (Ended each : outerFirst) {
            if (test.test(each)) {
                return each;
            }
        }
        return outerFirst.getFirst();
    }

    private void emit(Ended ended, @Nullable HeapPicture view, Readings.Phase phase, long pauseMicros) {
        if (view != null) {
            PauseLine pause = ended.pause();
            boolean after = phase == Readings.Phase.AFTER;
            Readings readings = Readings.of(pause.gcId(), phase, pause.name(), ended.cause())
                    .withUse(requireNonNull(pause.sizes()).refined(after, view.used()), view.capacity())
                    .withPause(pauseMicros);
            collections.order().add(after ? pause.endMicros() : pause.startMicros(), readings, view.picture());
        }
    }
}
