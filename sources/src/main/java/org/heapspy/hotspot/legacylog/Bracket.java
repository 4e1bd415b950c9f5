package org.heapspy.hotspot.legacylog;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.reading.LinePlace;

/** A pair of square brackets: its own text, and the brackets inside it. */
final class Bracket {
    private static final int LONGEST_TEXT = 16_384;
    private static final int MOST_CHILDREN = 64;
    private static final Pattern LENGTH = Pattern.compile("(?<![\\d.])(\\d{1,9}[.,]\\d{1,9}) ?(secs|ms) ?$");
    private static final Pattern PAUSE = Pattern.compile(
            "(?:Full GC|GC)(?:$| *[\\[(]| *--| ?,| ?\\d| +\\d+[KM]| ?Before GC| ?Adaptive| +$| pause| remark| cleanup| ?#\\d| ?\\{Heap| ?VM-Thread| ?TLAB)"
                    + "|Pause (?:Init|Final|Degenerated|Full)|(?:ParNew|DefNew) \\d+K");
    private static final Pattern PHASE = Pattern.compile("(?:AS)?CMS-concurrent-|GC concurrent-|Concurrent [a-z]");
    private static final Pattern PART = Pattern.compile(
            "(?:AS)?ParNew|DefNew|Tenured|(?:AS)?CMS(?![- ]Perm|-)|Heap Dump|Class Histogram|GC ref-proc|Rescan|weak refs processing");

    enum Kind {
        /** A stop of the application. It may go over many lines, and ends only at its length. */
        PAUSE,
        /** A part of a pause, which may also go over many lines. */
        PART,
        /** A concurrent thread's phase, which may be printed in the middle of any other bracket. */
        PHASE,
        /** Any other bracket. Unless it closes on the same line, it is not part of the log. */
        DETAIL;

        static Kind at(String line, int start) {
            if (start >= line.length() || "ACDFGHPRTw".indexOf(line.charAt(start)) < 0) {
                return DETAIL;
            } else if (starts(Bracket.PHASE, line, start)) {
                return PHASE;
            } else if (starts(Bracket.PAUSE, line, start)) {
                return PAUSE;
            }
            return starts(Bracket.PART, line, start) ? PART : DETAIL;
        }

        boolean spansLines() {
            return this == PAUSE || this == PART;
        }

        private static boolean starts(Pattern pattern, String line, int start) {
            return pattern.matcher(line).region(start, line.length()).lookingAt();
        }
    }

    final Kind kind;
    final Stamp stamp;
    final LinePlace place;
    final HeapBlock.Pair heap = new HeapBlock.Pair();
    final SortedMap<Integer, Long> survivorBytesByAge = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Bracket> children = new ArrayList<>();

    Bracket(Kind kind, Stamp stamp, LinePlace place) {
        this.kind = kind;
        this.stamp = stamp;
        this.place = place;
    }

    void append(String line, int from, int to) {
        // Drop the middle of an overlong text, since the name is at the start and the figures are at the end.
        if (text.length() + to - from > LONGEST_TEXT) {
            text.setLength(Math.min(text.length(), LONGEST_TEXT / 4));
        }
        text.append(line, Math.max(from, to - LONGEST_TEXT / 2), to);
    }

    void add(Bracket child) {
        if (children.size() >= MOST_CHILDREN) {
            children.remove(MOST_CHILDREN / 2);
        }
        children.add(child);
        text.append(text.length() < LONGEST_TEXT ? " " : "");
    }

    String text() {
        return text.toString();
    }

    List<Bracket> children() {
        return children;
    }

    boolean startsWith(String start) {
        return text.length() >= start.length() && start.contentEquals(text.subSequence(0, start.length()));
    }

    Optional<Bracket> child(String... starts) {
        return children.stream()
                .filter(child -> Stream.of(starts).anyMatch(child::startsWith))
                .findFirst();
    }

    /** Whether a bracket of unknown kind has the sizes and the duration of a collection. */
    boolean looksLikeAPause() {
        return text.indexOf("secs") > 0
                && (text.indexOf("->") > 0 || text.indexOf("GC") >= 0)
                && micros() != Readings.UNKNOWN;
    }

    /** The duration at the end of the text, or {@link Readings#UNKNOWN}. */
    long micros() {
        Matcher found = LENGTH.matcher(text).region(Math.max(0, text.length() - 32), text.length());
        return found.find()
                ? new BigDecimal(found.group(1).replace(',', '.'))
                        .movePointRight(found.group(2).equals("ms") ? 3 : 6)
                        .setScale(0, RoundingMode.HALF_EVEN)
                        .longValue()
                : Readings.UNKNOWN;
    }
}
