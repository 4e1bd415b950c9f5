package org.heapspy.timeline;

import java.io.IOException;
import java.util.Arrays;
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
        Timeline.Reader reader = timeline.reader((space, stream) -> true);
        Optional<Hit> hit = Optional.empty();
        long[] before = new long[breakpoints.size()];
        Arrays.fill(before, Breakpoint.UNKNOWN);
        for (int position = span.from(); position < span.to() && !(firstOnly && hit.isPresent()); position++) {
            scanned.reached((double) (position - span.from()) / span.size());
            long[] now = readings(reader.readShared(position));
            // Last to first, so that of several hits at one safepoint the first is told, as it is live.
            for (int i = now.length - 1; i >= 0; i--) {
                if (now[i] == Breakpoint.UNKNOWN) {
                    continue;
                }
                Breakpoint breakpoint = breakpoints.get(i);
                long known =
                        before[i] == Breakpoint.UNKNOWN ? lastKnownBefore(span.from(), breakpoint, reader) : before[i];
                if (breakpoint.isHit(known, now[i])) {
                    hit = Optional.of(new Hit(position, breakpoint));
                }
                before[i] = now[i];
            }
        }
        return hit;
    }

    /** It is nearly always in the frame just before, so the blocks start at one frame and grow. */
    private long lastKnownBefore(int end, Breakpoint breakpoint, Timeline.Reader reader) throws IOException {
        long known = Breakpoint.UNKNOWN;
        int first = timeline.span().from();
        for (int to = end, size = 1;
                to > first && known == Breakpoint.UNKNOWN;
                to -= size, size = Math.min(BLOCK, 2 * size)) {
            for (int position = Math.max(first, to - size); position < to; position++) {
                long reading = breakpoint.reading(reader.readShared(position));
                known = reading == Breakpoint.UNKNOWN ? known : reading;
            }
        }
        return known;
    }

    private long[] readings(Frame frame) {
        return breakpoints.stream()
                .mapToLong(breakpoint -> breakpoint.reading(frame))
                .toArray();
    }
}
