package org.heapspy.hotspot.lines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.hotspot.log.GcLog;

/** How a log's lines were collected, as far as its first ones show. */
record LogShape(Prefixes prefixes, Decorators decorators, boolean newestFirst) {
    /** A program that prints without ending its line puts text before a few of the JVM's lines too. */
    private static final double LEAST_PREFIXED = 0.9;

    private static final int FEW_LINES = 8;

    enum Prefixes {
        NONE,
        BY_PROGRAM,
        /** They hold something that differs in each line, such as the id of an event. */
        BY_LINE
    }

    /** What the decorators say about a line's process. */
    enum Decorators {
        NOTHING,
        HOST_OR_PID,
        /** One number, which may be either. */
        PID_OR_THREAD
    }

    /** A line that is surely a JVM's. */
    record Sample(String line, LineHead head) {
        String prefix() {
            return head.start() == 0
                    ? ""
                    : new LinePrefix(line, head).nameWith(Cell.at(line, Cell.startOf(line, head)));
        }
    }

    static LogShape of(List<Sample> samples) {
        Prefixes prefixes = prefixesOf(samples);
        return new LogShape(prefixes, decoratorsOf(samples), isNewestFirst(samples, prefixes));
    }

    /** Whether its lines can go to their reader as they are. */
    boolean isPlain() {
        return prefixes == Prefixes.NONE && decorators == Decorators.NOTHING && !newestFirst;
    }

    private static Prefixes prefixesOf(List<Sample> samples) {
        long prefixed =
                samples.stream().filter(sample -> sample.head.start() > 0).count();
        if (prefixed == 0 || prefixed < LEAST_PREFIXED * samples.size()) {
            return Prefixes.NONE;
        }
        long names = samples.stream().map(Sample::prefix).distinct().count();
        return names > Math.max(FEW_LINES, samples.size() / 2) ? Prefixes.BY_LINE : Prefixes.BY_PROGRAM;
    }

    /** The thread that starts a JVM never collects, so a number on both startup lines and GC lines is a pid. */
    private static Decorators decoratorsOf(List<Sample> samples) {
        if (samples.stream().allMatch(sample -> sample.head.number().isEmpty())) {
            return samples.stream()
                                    .filter(sample -> !sample.head.host().isEmpty())
                                    .count()
                            > LEAST_PREFIXED * samples.size()
                    ? Decorators.HOST_OR_PID
                    : Decorators.NOTHING;
        }
        Set<String> collecting = samples.stream()
                .filter(sample -> sample.head.gcId() >= 0)
                .map(sample -> sample.head.number())
                .collect(Collectors.toSet());
        boolean isPid = samples.stream()
                .anyMatch(sample -> sample.head.isPid()
                        || (sample.head.gcId() < 0
                                && collecting.contains(sample.head.number())
                                && GcLog.tellsOfStart(sample.line)));
        return isPid ? Decorators.HOST_OR_PID : Decorators.PID_OR_THREAD;
    }

    /** Time must mostly fall: a restart makes it fall once, and mixed replicas make it fall as often as it rises. */
    private static boolean isNewestFirst(List<Sample> samples, Prefixes prefixes) {
        Map<String, Long> latest = new HashMap<>();
        int rises = 0;
        int falls = 0;
        for (Sample sample : samples) {
            LineHead head = sample.head;
            String process = (prefixes == Prefixes.BY_PROGRAM ? sample.prefix() : "") + head.host() + head.number();
            Long before = head.order() < 0 ? null : latest.put(process, head.order());
            rises += before != null && head.order() > before ? 1 : 0;
            falls += before != null && head.order() < before ? 1 : 0;
        }
        return falls > 2 * rises + 1;
    }
}
