package org.heapspy.tuningfork;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What the replay has to know in advance, gathered in the order of the file. */
final class TraceSurvey {
    final Map<Integer, BitSet> pagesEverHeld = new TreeMap<>();
    final BitSet releasingSpaces = new BitSet();
    final Set<Integer> releasingFeedlets = new HashSet<>();

    /** The offsets of the GC starts that have a stop. */
    final Set<Integer> pairedStarts = new HashSet<>();

    long firstTick = Long.MAX_VALUE;
    long largestLimit;
    boolean hasGcEvents;
    private final BitSet reusingSpaces = new BitSet();
    private final Map<Integer, Integer> openStarts = new HashMap<>();

    void add(Event event) {
        firstTick = Math.min(firstTick, event.tick());
        Event.Pages pages = event.pages();
        if (pages != null) {
            add(pages, event.feedlet());
        } else if (event.type().meaning == EventType.Meaning.GC_START) {
            hasGcEvents = true;
            openStarts.put(event.feedlet(), event.offset());
        } else if (event.type().meaning == EventType.Meaning.GC_STOP) {
            hasGcEvents = true;
            Optional.ofNullable(openStarts.remove(event.feedlet())).ifPresent(pairedStarts::add);
        } else if (event.type().meaning == EventType.Meaning.HEAP_LIMIT) {
            largestLimit = Math.max(largestLimit, event.limitBytes());
        }
    }

    /** Whether a space reacquires its pages without ever releasing them, as a nursery does from Jikes RVM 3.1.3. */
    boolean hasRestarts() {
        return reusingSpaces.stream().anyMatch(space -> !releasingSpaces.get(space));
    }

    int largestSpace() {
        return pagesEverHeld.entrySet().stream()
                .max(Comparator.comparingInt(space -> space.getValue().cardinality()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private void add(Event.Pages pages, int feedlet) {
        BitSet held = pagesEverHeld.computeIfAbsent(pages.space(), space -> new BitSet());
        if (pages.acquired()) {
            reusingSpaces.set(pages.space(), reusingSpaces.get(pages.space()) || held.get(pages.first()));
            held.set(pages.first(), pages.end());
        } else {
            releasingSpaces.set(pages.space());
            releasingFeedlets.add(feedlet);
        }
    }
}
