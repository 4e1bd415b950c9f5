package org.heapspy.timeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.model.Frame;

/** Looks through the past for a breakpoint's hit. */
public record Search(Timeline timeline, List<Breakpoint> breakpoints, Progress progress) {
    private static final int BLOCK = 256;

    public record Hit(int position, Breakpoint breakpoint) {}

    /** The first hit at or after a position. */
    public Optional<Hit> forwards(int from) throws IOException {
        return scan(new Span(from, timeline.span().to()), true, progress);
    }

    /** The last hit at or before a position. Frames decode only forwards, so it goes back a block at a time. */
    public Optional<Hit> backwards(int from) throws IOException {
        for (int to = from + 1; to > timeline.span().from(); to -= BLOCK) {
            double done = (double) (from - to + 1) / (from + 1);
            Optional<Hit> hit = scan(
                    new Span(Math.max(timeline.span().from(), to - BLOCK), to), false, share -> progress.reached(done));
            if (hit.isPresent()) {
                return hit;
            }
        }
        return Optional.empty();
    }

    private Optional<Hit> scan(Span span, boolean firstOnly, Progress scanned) throws IOException {
        Timeline.Reader reader = reader();
        List<ConditionChecker> checkers = breakpoints.stream()
                .map(breakpoint -> new ConditionChecker(
                        breakpoint.condition(), transition -> lastKnownBefore(span.from(), breakpoint, transition)))
                .toList();
        Optional<Hit> hit = Optional.empty();
        try {
            for (int position = span.from(); position < span.to() && !(firstOnly && hit.isPresent()); position++) {
                scanned.reached((double) (position - span.from()) / span.size());
                Frame frame = reader.readShared(position);
                // Go from last to first, so that of several hits at one safepoint the first is reported, as for a live
                // source.
                for (int i = breakpoints.size() - 1; i >= 0; i--) {
                    if (breakpoints.get(i).isHit(checkers.get(i), frame)) {
                        hit = Optional.of(new Hit(position, breakpoints.get(i)));
                    }
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return hit;
    }

    /** The last known reading is nearly always in the previous frame, so the blocks start at one frame and grow. */
    private long lastKnownBefore(int end, Breakpoint breakpoint, int transition) {
        Timeline.Reader reader = reader();
        long known = ConditionChecker.UNKNOWN;
        int first = timeline.span().from();
        try {
            for (int to = end, size = 1;
                    to > first && known == ConditionChecker.UNKNOWN;
                    to -= size, size = Math.min(BLOCK, 2 * size)) {
                for (int position = Math.max(first, to - size); position < to; position++) {
                    long reading = breakpoint.reading(transition, reader.readShared(position));
                    known = reading == ConditionChecker.UNKNOWN ? known : reading;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return known;
    }

    private Timeline.Reader reader() {
        return breakpoints.stream()
                        .anyMatch(breakpoint -> breakpoint.condition().readsObjects())
                ? timeline.reader()
                : timeline.reader((space, stream) -> true);
    }
}
