package org.heapspy.timeline;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
        Timeline.Reader reader = timeline.reader();
        Optional<Hit> hit = Optional.empty();
        long[] before = span.size() <= 0
                ? new long[0]
                : readings(reader.glimpse(Math.max(timeline.span().from(), span.from() - 1)));
        for (int position = span.from(); position < span.to() && !(firstOnly && hit.isPresent()); position++) {
            scanned.reached((double) (position - span.from()) / span.size());
            long[] now = readings(reader.glimpse(position));
            for (int i = 0; i < now.length; i++) {
                if (breakpoints.get(i).isHit(before[i], now[i])) {
                    hit = Optional.of(new Hit(position, breakpoints.get(i)));
                }
            }
            before = now;
        }
        return hit;
    }

    private long[] readings(Frame frame) {
        return breakpoints.stream()
                .mapToLong(breakpoint -> breakpoint.reading(frame))
                .toArray();
    }
}
