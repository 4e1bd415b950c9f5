package org.heapspy.hotspot.legacylog;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.heapspy.reading.LinePlace;

/**
 * Finds the log's brackets among other output. It parses only their structure, so flags that log more detail need no
 * change here.
 */
final class BracketReader {
    private static final int DEEPEST = 16;

    interface Listener {
        void opened(Bracket pause);

        /** Called for a concurrent phase and for any outermost bracket. */
        void closed(Bracket bracket);

        /** A pause without its end, or an end without its pause. */
        void broken(LinePlace place);
    }

    private final Listener listener;
    private final Supplier<LinePlace> place;
    private final Deque<Bracket> open = new ArrayDeque<>();

    BracketReader(Listener listener, Supplier<LinePlace> place) {
        this.listener = listener;
        this.place = place;
    }

    boolean isInPause() {
        return !open.isEmpty();
    }

    void line(String line) {
        int from = 0;
        for (int at = 0; at < line.length(); at++) {
            char mark = line.charAt(at);
            if (mark == '[' && !line.startsWith("0x", at + 1)) {
                append(line, from, at);
                start(line, at);
                from = at + 1;
            } else if (mark == ']') {
                append(line, from, at);
                end(line, at);
                from = at + 1;
            }
        }
        append(line, from, line.length());
        append("\n", 0, 1);
        open.removeIf(bracket -> !bracket.kind.spansLines());
    }

    /** Discards the open pause, but keeps any complete pause nested in it. */
    void abandon() {
        Bracket outermost = open.peekLast();
        open.clear();
        if (outermost != null) {
            listener.broken(outermost.place);
            outermost.children().stream()
                    .filter(child -> child.kind == Bracket.Kind.PAUSE)
                    .forEach(listener::closed);
        }
    }

    private void append(String line, int from, int to) {
        if (!open.isEmpty()) {
            open.getFirst().append(line, from, to);
        }
    }

    private void start(String line, int at) {
        Bracket.Kind kind = Bracket.Kind.at(line, at + 1);
        if (kind == Bracket.Kind.PAUSE) {
            open.removeIf(bracket -> !bracket.kind.spansLines());
            if (!open.isEmpty() && !mayHoldAPause(open.getLast())) {
                abandon();
            }
        } else if (kind == Bracket.Kind.PART && (open.isEmpty() || open.getLast().kind != Bracket.Kind.PAUSE)) {
            kind = Bracket.Kind.DETAIL;
        }
        if (open.size() < DEEPEST) {
            open.push(new Bracket(kind, stampOf(kind, line, at), place.get()));
            if (kind == Bracket.Kind.PAUSE) {
                listener.opened(open.getFirst());
            }
        }
    }

    /**
     * A phase inside a pause takes the pause's stamp. The phase is reported first, and time that went backwards would
     * look like a restart.
     */
    private Stamp stampOf(Bracket.Kind kind, String line, int at) {
        return switch (kind) {
            case PAUSE -> Stamp.before(line, at);
            case PHASE ->
                open.isEmpty() || open.getLast().kind != Bracket.Kind.PAUSE
                        ? Stamp.before(line, at)
                        : open.getLast().stamp;
            case PART, DETAIL -> Stamp.NONE;
        };
    }

    /** CMS may collect the young space inside its remark, and a histogram may collect inside a full collection. */
    private boolean mayHoldAPause(Bracket outer) {
        boolean hasOne = outer.children().stream().anyMatch(child -> child.kind == Bracket.Kind.PAUSE)
                || open.stream().filter(each -> each.kind == Bracket.Kind.PAUSE).count() > 1;
        return !hasOne
                && (outer.place.equals(place.get())
                        || outer.text().contains("Remark")
                        || outer.child("YG occupancy").isPresent()
                        || open.getFirst().startsWith("Class Histogram"));
    }

    private void end(String line, int at) {
        Bracket bracket = open.peekFirst();
        boolean atLength = line.startsWith("secs", at - 4) || line.startsWith(" ms", at - 3);
        if (bracket == null) {
            if (line.startsWith("secs", at - 4)) {
                listener.broken(place.get());
            }
        } else if (atLength || !bracket.kind.spansLines() || line.startsWith(", start", at - 7)) {
            open.pop();
            if (open.isEmpty() || bracket.kind == Bracket.Kind.PHASE) {
                listener.closed(bracket);
            } else {
                open.getFirst().add(bracket);
            }
        }
    }
}
