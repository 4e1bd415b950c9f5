package org.heapspy.hotspot.log;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Makes the frames of each pause from all that was logged during it. */
final class PauseLines {
    private static final Pattern START = Pattern.compile("Pause (Young|Full|Remark|Cleanup|Initial Mark|Mixed)\\b");
    private static final int MOST_AT_ONCE = 4;

    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private final NestedPauses nested;
    private final G1Lines g1;
    // Serial on JDK 11 logs a full collection inside the young one that failed.
    private final Map<Long, SpaceLines> spaces = new LinkedHashMap<>();
    private List<HeapPart> lastParts = List.of();
    private @Nullable PauseLine waiting;
    private String waitingCause = "";
    private long open = -1;
    private String trouble = "";

    PauseLines(JvmFacts jvm, HeapPictures pictures, NestedPauses nested) {
        this.jvm = jvm;
        this.pictures = pictures;
        this.nested = nested;
        g1 = new G1Lines(jvm, pictures);
    }

    G1Lines g1() {
        return g1;
    }

    /** The collection whose pause has begun and not ended, or -1. */
    long open() {
        return open;
    }

    /** The data gathered for the current pause may be incomplete. */
    void messagesDropped() {
        g1.messagesDropped();
        spaces.keySet().removeIf(id -> waiting == null || id != waiting.gcId());
    }

    void row(long gcId, String line, int at) {
        if (gcId == open) {
            g1.row(line, at);
        }
    }

    /** A fast path of {@link #read} for G1's routine lines. */
    void readRoutineOfG1(long gcId, String message) {
        if (message.startsWith("Eden regions")) {
            begin(gcId);
        }
        g1.readCount(message);
    }

    void read(long gcId, String message) {
        boolean opensBlock = message.regionMatches(true, 0, "Heap before GC", 0, 14);
        boolean closesBlock = message.regionMatches(true, 0, "Heap after GC", 0, 13);
        if (opensBlock
                || message.startsWith("Heap Regions: ")
                || message.startsWith("### PHASE")
                || message.startsWith("Eden regions")
                || message.startsWith("Pause Young ")
                || (message.startsWith("Pause ") && START.matcher(message).lookingAt())) {
            begin(gcId);
        }
        if (opensBlock || closesBlock) {
            g1.blockStarts(closesBlock);
            spacesOf(gcId).blockStarts(closesBlock);
        } else if (message.startsWith("To-space exhausted")) {
            trouble = "to-space exhausted";
        } else if (!g1.read(message) && jvm.gc != Gc.G1 && message.contains("K")) {
            jvm.suspect(SpaceLines.collectorIn(message));
            spacesOf(gcId).read(message);
            if (waiting != null && !spacesOf(waiting.gcId()).awaitsAfter()) {
                endWaiting();
            }
        }
    }

    /** Ends a pause that does not use the gathered lines. */
    void forget(long gcId) {
        open = open == gcId ? -1 : open;
    }

    void end(PauseLine pause, String cause) {
        endWaiting();
        waitingCause = cause;
        if (open >= 0 && open != pause.gcId()) {
            g1.forgetPause();
        }
        open = -1;
        waiting = pause;
        if (!spacesOf(pause.gcId()).awaitsAfter()) {
            endWaiting();
        }
    }

    /** Makes the frames of a pause that has waited for more lines. */
    void flush() {
        endWaiting();
        nested.flush();
    }

    private void endWaiting() {
        PauseLine pause = waiting;
        waiting = null;
        if (pause != null) {
            HeapSizes sizes = requireNonNull(pause.sizes());
            List<@Nullable HeapPicture> views =
                    jvm.gc == Gc.G1 ? g1.pauseEnds(pause.name(), sizes) : viewsOfSpaces(pause.gcId(), sizes);
            boolean hasSpaces = !spacesOf(pause.gcId()).parts(true).isEmpty();
            spaces.remove(pause.gcId());
            String cause = waitingCause + ((waitingCause.isEmpty() || trouble.isEmpty()) ? "" : ", ") + trouble;
            trouble = "";
            nested.add(new NestedPauses.Ended(pause, cause, views.get(0), views.get(1), hasSpaces));
            if (jvm.gc != Gc.SERIAL && jvm.gc != Gc.CMS && jvm.gc != Gc.UNKNOWN) {
                nested.flush();
            }
        }
    }

    private List<@Nullable HeapPicture> viewsOfSpaces(long gcId, HeapSizes sizes) {
        List<HeapPart> before = spacesOf(gcId).parts(false);
        // Serial's full collection repeats the figures from before the young one that led to it.
        if (!before.isEmpty() && !agrees(before, sizes) && agrees(lastParts, sizes)) {
            before = lastParts;
        } else if (!before.isEmpty() && !agrees(before, sizes) && jvm.gc == Gc.SERIAL) {
            before = before.stream()
                    .map(part -> new HeapPart(part.name(), Readings.UNKNOWN, part.capacity(), part.start(), 0))
                    .toList();
        }
        lastParts = spacesOf(gcId).parts(true);
        return Arrays.asList(
                before.isEmpty() && !lastParts.isEmpty() ? null : view(before, sizes, false),
                view(lastParts, sizes, true));
    }

    private HeapPicture view(List<HeapPart> parts, HeapSizes sizes, boolean after) {
        if (parts.isEmpty()) {
            return new HeapPicture(
                    pictures.ofTotals(sizes.used(after), sizes.capacity()), Readings.UNKNOWN, sizes.capacity());
        }
        // The JVM leaves the empty survivor space out of its capacity.
        long capacity = parts.stream()
                .filter(part -> !part.name().equals("To"))
                .mapToLong(HeapPart::capacity)
                .sum();
        boolean rounds = !after || capacity / sizes.unit() * sizes.unit() == sizes.capacity();
        return new HeapPicture(
                pictures.ofSpaces(parts),
                Math.max(Readings.UNKNOWN, usedIn(parts)),
                rounds ? capacity : sizes.capacity());
    }

    private static boolean agrees(List<HeapPart> parts, HeapSizes sizes) {
        return !parts.isEmpty() && Math.abs(usedIn(parts) - sizes.before()) <= sizes.unit();
    }

    private static long usedIn(List<HeapPart> parts) {
        return parts.stream().mapToLong(HeapPart::used).sum();
    }

    private void begin(long gcId) {
        if (gcId != open) {
            endWaiting();
            if (open >= 0) {
                g1.forgetPause();
            }
            open = gcId;
        }
    }

    private SpaceLines spacesOf(long gcId) {
        if (!spaces.containsKey(gcId) && spaces.size() >= MOST_AT_ONCE) {
            spaces.remove(spaces.keySet().iterator().next());
        }
        return spaces.computeIfAbsent(gcId, id -> new SpaceLines());
    }
}
