package org.heapspy.sim;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Score;
import org.heapspy.model.Space;

/** What a simulation says at a safepoint. It travels as the first space's info, in words that any client can show. */
public record NarrationText(String caption, Score score, long timeMicros) {
    private static final String FORM = """
            %s

            Allocated: %d bytes
            Collections: %d
            Traced: %d bytes
            Moved: %d bytes
            Longest pause: %d units of work
            Latest pause: %d units of work
            Peak footprint: %d bytes
            Time: %d microseconds
            """;
    private static final Pattern TEXT =
            Pattern.compile(FORM.replace("%s", "(.{0,1000})").replace("%d", "(\\d{1,18})"));

    public static Optional<NarrationText> of(Frame frame) {
        return frame.spaces().stream().findFirst().map(Space::info).flatMap(NarrationText::parse);
    }

    public static Optional<NarrationText> parse(String info) {
        Matcher parts = TEXT.matcher(info);
        if (!parts.matches()) {
            return Optional.empty();
        }
        long[] figures = IntStream.rangeClosed(2, parts.groupCount())
                .mapToObj(parts::group)
                .mapToLong(Long::parseLong)
                .toArray();
        return Optional.of(new NarrationText(
                parts.group(1),
                new Score(figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], figures[6]),
                figures[7]));
    }

    /** A unit of work takes a microsecond of simulated time. */
    Readings readingsAt(String event) {
        Readings.Phase phase = switch (event) {
            case Events.GC_START -> Readings.Phase.BEFORE;
            case Events.GC_END -> Readings.Phase.AFTER;
            default -> Readings.Phase.NONE;
        };
        boolean endsPause = phase == Readings.Phase.AFTER || event.equals(Events.INCREMENT);
        return Readings.of(
                        endsPause || phase == Readings.Phase.BEFORE ? score.collections() - 1 : Readings.UNKNOWN,
                        phase,
                        "",
                        "")
                .withPause(endsPause ? score.latestPause() : Readings.UNKNOWN)
                .withAllocated(score.allocatedBytes());
    }

    String text() {
        return String.format(
                Locale.ROOT,
                FORM,
                caption,
                score.allocatedBytes(),
                score.collections(),
                score.tracedBytes(),
                score.movedBytes(),
                score.longestPause(),
                score.latestPause(),
                score.peakBytes(),
                timeMicros);
    }
}
