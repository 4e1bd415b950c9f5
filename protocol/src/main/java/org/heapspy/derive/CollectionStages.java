package org.heapspy.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.heapspy.model.CollectionStage;
import org.heapspy.model.Frame;

/**
 * Works out from event names which stage of a collection each safepoint is in. It also uses the event counts, since a
 * filter may skip a start or an end, and a client may connect in the middle of a collection.
 */
public final class CollectionStages {
    private static final Pattern COLLECTION =
            Pattern.compile("(gc|garbage|collect(ion)?|minor|major|full|young|old|nursery|scavenge|pause|cycle|the)+");
    private static final Pattern MARKING_OVER = Pattern.compile("(gc)?(marked|(mark(ing)?|trac(e|ing))(phase)?done)");
    private static final Pattern MARKING = Pattern.compile("(gc)?(mark(ing)?|trac(e|ing))(phase)?");
    private static final Pattern SWEEPING = Pattern.compile("(gc)?sweep(ing)?(phase)?");

    private final List<CollectionStage> byEvent = new ArrayList<>();
    private long starts;
    private long ends;
    private boolean inside;
    private boolean sawStart;

    /** The stage of the next frame. {@code events} holds the names of all events known so far. */
    public CollectionStage next(List<String> events, Frame frame) {
        events.stream().skip(byEvent.size()).map(CollectionStages::named).forEach(byEvent::add);
        long newStarts = count(CollectionStage.START, frame.counts()) - starts;
        long newEnds = count(CollectionStage.END, frame.counts()) - ends;
        starts += newStarts;
        ends += newEnds;
        CollectionStage named = switch (frame.readings().phase()) {
            case BEFORE -> CollectionStage.START;
            case AFTER -> CollectionStage.END;
            case NONE -> byEvent.get(frame.safepoint().event());
        };
        sawStart = named == CollectionStage.START
                || (sawStart && inside && newStarts == 0 && newEnds <= (named == CollectionStage.END ? 1 : 0));
        inside = switch (named) {
            case START -> true;
            case END -> false;
            default -> newStarts == newEnds ? inside : newStarts > newEnds;
        };
        return named == CollectionStage.OUTSIDE && inside ? CollectionStage.INSIDE : named;
    }

    /** Whether the start of the latest safepoint's collection was seen. */
    public boolean sawStart() {
        return sawStart;
    }

    public boolean isInside() {
        return inside;
    }

    private long count(CollectionStage stage, long[] counts) {
        long sum = 0;
        for (int event = 0; event < Math.min(counts.length, byEvent.size()); event++) {
            sum += byEvent.get(event) == stage ? counts[event] : 0;
        }
        return sum;
    }

    private static CollectionStage named(String event) {
        String started = EventPairs.START.matcher(event).find() ? EventPairs.subject(EventPairs.START, event) : "";
        String rest = EventPairs.subject(EventPairs.END, event);
        String ended = EventPairs.END.matcher(event).find() ? rest : "";
        if (COLLECTION.matcher(started).matches()) {
            return CollectionStage.START;
        } else if (COLLECTION.matcher(ended).matches()) {
            return CollectionStage.END;
        }
        return MARKING.matcher(ended).matches()
                        || MARKING_OVER.matcher(rest).matches()
                        || SWEEPING.matcher(started).matches()
                ? CollectionStage.MARKED
                : CollectionStage.OUTSIDE;
    }
}
