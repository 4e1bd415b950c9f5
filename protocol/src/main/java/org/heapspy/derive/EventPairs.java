package org.heapspy.derive;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;

/**
 * Derives pauses for sources that give only events, such as GCspy servers. A pause runs from an event named like
 * "start" to one named like "end", minus the time spent gathering data.
 */
final class EventPairs {
    static final Pattern START = word("start(s|ed|ing)?|begin(s|ning)?|before|pre");
    static final Pattern END = word("end(s|ed)?|stop(ped)?|after|post|finish(ed)?|over|completed?");
    private static final Pattern COLLECTION = Pattern.compile("(?i)gc|collect|pause");
    private static final int CLOSED = -1;

    private final BitSet starts = new BitSet();
    private final BitSet ends = new BitSet();
    private final BitSet collections = new BitSet();

    /** For each start event, the index of its matching end event ("GC end" for "GC start"), or -1. */
    private int[] partners = {};

    private int opener = CLOSED;
    private long[] countsAtStart = new long[0];
    private long micros;

    EventPairs(List<String> events) {
        learn(events);
    }

    /** Registers new events. The list must start with the events already known. */
    void learn(List<String> events) {
        for (int event = partners.length; event < events.size(); event++) {
            starts.set(event, START.matcher(events.get(event)).find());
            ends.set(event, !starts.get(event) && END.matcher(events.get(event)).find());
            collections.set(event, COLLECTION.matcher(events.get(event)).find());
        }
        partners = events.stream()
                .mapToInt(start -> ends.stream()
                        .filter(end -> subject(END, events.get(end)).equals(subject(START, start)))
                        .findFirst()
                        .orElse(-1))
                .toArray();
    }

    boolean isPossible() {
        return !starts.isEmpty() && !ends.isEmpty();
    }

    boolean namesCollection(int event) {
        return collections.get(event);
    }

    /** Whether the latest safepoint has started a pause. */
    boolean hasJustStarted(int event) {
        return opener == event;
    }

    /** The length of the pause that this safepoint ends, or {@link Readings#UNKNOWN}. */
    long next(Safepoint safepoint, long[] counts) {
        int event = safepoint.event();
        if (opener != CLOSED && missesAnEnd(event, counts)) {
            opener = CLOSED;
        }
        // The start of a phase inside a collection does not begin a new pause.
        boolean inside = opener != CLOSED && opener != event && partners[opener] >= 0 && collections.get(opener);
        if (starts.get(event) && !inside) {
            opener = event;
            countsAtStart = counts;
            micros = 0;

        } else if (opener != CLOSED) {
            micros += Math.max(0, safepoint.elapsedMicros() - safepoint.compensationMicros());
            if (closes(event)) {
                opener = CLOSED;
                return micros;
            }
        }
        return Readings.UNKNOWN;
    }

    private boolean closes(int event) {
        return partners[opener] >= 0 ? event == partners[opener] : ends.get(event);
    }

    /** Whether a filter has skipped this pause's end or a new start. The counts include skipped events. */
    private boolean missesAnEnd(int event, long[] counts) {
        for (int other = 0; other < Math.min(counts.length, countsAtStart.length); other++) {
            long unseen = counts[other] - countsAtStart[other] - (other == event ? 1 : 0);
            if (unseen > 0 && (other == opener || closes(other))) {
                return true;
            }
        }
        return false;
    }

    static String subject(Pattern keyword, String event) {
        return keyword.matcher(event)
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+|\\bof\\b", "");
    }

    private static Pattern word(String choices) {
        return Pattern.compile("(?i)(?<![a-z])(" + choices + ")(?![a-z])");
    }
}
