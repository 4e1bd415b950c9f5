package org.heapspy.hotspot.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Gathers what G1 logs about its regions during a pause, and follows them between pauses where it can. */
final class G1Lines {
    private static final Pattern HEAP = Pattern.compile(
            " garbage-first heap +total (?:reserved \\d+K, committed )?(\\d{1,12})K, used (\\d{1,12})K \\[0x(\\p{XDigit}{1,16}), (?:0x\\p{XDigit}+, )?0x(\\p{XDigit}{1,16})\\)");
    private static final Pattern LIVENESS = Pattern.compile(
            "### HEAP +reserved: 0x(\\p{XDigit}{1,16})-0x(\\p{XDigit}{1,16}) +region-size: ([1-9]\\d{0,9})");
    private static final Pattern CHANGE = Pattern.compile("G1HR +\\d* *([A-Z-]+)\\((\\w+)\\) ");

    private static final List<String> COUNTS = List.of(
            "Eden regions: ", "Survivor regions: ", "Old regions: ", "Humongous regions: ", "Archive regions: ");
    private static final int[] COUNTED_TYPES = {
        Regions.EDEN, Regions.SURVIVOR, Regions.OLD, Regions.HUMONGOUS_START, Regions.ARCHIVE
    };
    private static final int LONGEST_COUNTS = "1000000->1000000".length();

    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private final List<Regions> tables = new ArrayList<>();
    private final long[][] counts = new long[2][Regions.G1_TYPES.size()];
    private final long[] used = new long[2];
    private final long[] committed = new long[2];
    private @Nullable Regions current;
    private @Nullable Regions atStart;
    private @Nullable Regions marked;
    private boolean followsChanges;
    private boolean hasNextLive;
    private LivenessTable livenessTable = LivenessTable.AT_REMARK;
    private boolean countsHaveHoles;
    private int side;

    private enum LivenessTable {
        AT_REMARK,
        AT_CLEANUP,
        /** JDK 11 follows the table of the heap with one of the regions that are worth collecting. */
        CANDIDATES;

        static LivenessTable of(String heading) {
            if (heading.contains("Post-Sorting")) {
                return CANDIDATES;
            }
            return heading.contains("Cleanup") ? AT_CLEANUP : AT_REMARK;
        }
    }

    G1Lines(JvmFacts jvm, HeapPictures pictures) {
        this.jvm = jvm;
        this.pictures = pictures;
        forgetPause();
    }

    /** A new JVM has no regions, so the logged region changes alone can rebuild them all. */
    void jvmStarts() {
        current = new Regions();
        followsChanges = false;
        forgetPause();
    }

    void forgetPause() {
        tables.clear();
        Arrays.fill(counts[0], 0);
        Arrays.fill(counts[1], 0);
        Arrays.fill(used, Readings.UNKNOWN);
        Arrays.fill(committed, Readings.UNKNOWN);
        atStart = null;
        marked = null;
        side = 1;
    }

    void messagesDropped() {
        forgetPause();
        current = null;
        countsHaveHoles = true;
    }

    void blockStarts(boolean after) {
        side = after ? 1 : 0;
    }

    /** A row whose header was not seen is ignored, since its table is incomplete. */
    void row(String line, int at) {
        var fields = new RowScanner(line, at + 1);
        long region = fields.number();
        long bottom = fields.address();
        long top = fields.address();
        long end = fields.address();
        String type = fields.past('|').past('|').word();
        String collected = fields.past('|').word();
        if (!tables.isEmpty() && fields.past('|').isSound() && end > bottom && region >= 0 && region < Regions.MOST) {
            Regions table = tables.get(tables.size() - 1);
            table.regionBytes = end - bottom;
            table.base = bottom - region * table.regionBytes;
            table.put((int) region, typeOf(type));
            table.set(Regions.Column.USED, (int) region, top - bottom);
            table.set(
                    Regions.Column.COLLECTION_SET,
                    (int) region,
                    switch (collected) {
                        case "" -> 0;
                        case "CS" -> 1;
                        default -> 2;
                    });
        }
    }

    /** Tells whether the message is one of G1's. */
    boolean read(String message) {

        Matcher heap = message.startsWith(" garbage-first") ? HEAP.matcher(message) : null;
        if (message.startsWith("Heap Regions: ")) {
            tables.add(new Regions());
            tables.subList(0, Math.max(0, tables.size() - 2)).clear();
        } else if (message.startsWith("### ")) {
            liveness(message);
        } else if (message.startsWith("G1HR")) {
            change(message, true);
        } else if (heap != null && heap.lookingAt()) {
            committed[side] = Long.parseLong(heap.group(1)) << 10;
            used[side] = Long.parseLong(heap.group(2)) << 10;
            jvm.limitBytes = hex(heap.group(4)) - hex(heap.group(3));
        } else if (!readCount(message)) {
            return false;
        }
        jvm.suspect(Gc.G1);
        return true;
    }

    /** The type whose regions a message counts, as in {@code Eden regions: 2->0(2)}, or -1. */
    static int typeCountedIn(String message) {
        int type = message.isEmpty() ? -1 : "ESOHA".indexOf(message.charAt(0));
        return type >= 0 && message.startsWith(COUNTS.get(type)) ? COUNTED_TYPES[type] : -1;
    }

    /** Tells whether the message counts regions. */
    boolean readCount(String message) {
        int type = typeCountedIn(message);
        int before = type < 0 ? 0 : message.indexOf(':') + ": ".length();
        int arrow = Digits.endOf(message, before);
        int end = Digits.endOf(message, arrow + "->".length());
        if (type < 0
                || arrow == before
                || !message.startsWith("->", arrow)
                || end == arrow + 2
                || end - before > LONGEST_COUNTS) {
            return false;
        }
        countsHaveHoles &= type != Regions.EDEN;
        if (!countsHaveHoles) {
            counts[0][type] = Digits.valueOf(message, before, arrow);
            counts[1][type] = Digits.valueOf(message, arrow + 2, end);
        }
        return true;
    }

    void change(String message, boolean inPause) {
        Matcher found = CHANGE.matcher(message);
        Regions regions = current;
        if (regions == null || !found.lookingAt()) {
            return;
        }
        var fields = new RowScanner(message, found.end());
        long bottom = fields.address();
        long top = fields.address();
        long end = fields.address();
        String verb = found.group(1);
        if (!fields.isSound() || end <= bottom || (regions.size() == 0 && !verb.equals("COMMIT"))) {
            return;
        } else if (regions.size() == 0) {
            regions.base = bottom;
            regions.regionBytes = end - bottom;
        }
        followsChanges = true;
        if (inPause && atStart == null && !verb.equals("RETIRE")) {
            atStart = regions.without();
        }
        apply(
                verb,
                (int) Math.min(Regions.MOST, (bottom - regions.base) / regions.regionBytes),
                typeOf(found.group(2)),
                top - bottom,
                regions);
    }

    /** The views before and after the pause that has just ended. The first is null if the log began too late for it. */
    List<@Nullable HeapPicture> pauseEnds(String name, HeapSizes sizes) {
        tables.removeIf(table -> table.size() == 0);
        boolean evacuates = name.startsWith("Pause Young") || (!name.contains("Remark") && !name.contains("Cleanup"));
        Regions before = marked != null ? marked : atStart;
        if (tables.size() > 1) {
            before = tables.get(0);
        }
        if (!tables.isEmpty()) {
            current = tables.get(tables.size() - 1).without();
        } else if (marked != null) {
            current = marked.without();
            freeDeadRegions(current, name.contains("Remark"));
        } else if (evacuates && !followsChanges) {
            current = null;
        }
        Regions after = current;
        List<@Nullable HeapPicture> views = new ArrayList<>();
        for (int at = 0; at < 2; at++) {
            long capacity = committed[at] >= 0 ? committed[at] : sizes.capacity();
            if (after == null || after.size() == 0) {
                views.add(new HeapPicture(
                        pictures.ofRegionCounts(counts[at], sizes.refined(at == 1, used[at]), capacity),
                        used[at],
                        capacity));
            } else {
                Regions shown = at == 0 && before != null ? before : after;
                views.add(at == 0 && tables.size() == 1 ? null : view(shown, at, sizes));
            }
        }
        current = after == null ? null : after.without(Regions.Column.LIVE);
        forgetPause();
        return views;
    }

    private HeapPicture view(Regions regions, int at, HeapSizes sizes) {
        boolean exact = !tables.isEmpty() || marked != null;
        jvm.regionBytes = regions.regionBytes;
        Accuracy otherwise = followsChanges ? Accuracy.FOLLOWED : Accuracy.STALE;
        long sum = regions.sum(Regions.Column.USED);
        // The JVM's two figures for the usage before a pause can differ by a region.
        boolean toldBetter = sum >> 10 != used[at] >> 10 && sizes.refined(at == 1, used[at]) == used[at];
        return new HeapPicture(
                pictures.ofRegions(regions, exact ? Accuracy.EXACT : otherwise),
                toldBetter ? used[at] : sum,
                regions.committedBytes());
    }

    private void apply(String verb, int region, int type, long bytes, Regions regions) {
        if (verb.equals("CSET")) {
            Stream.concat(tables.stream().limit(1), Stream.ofNullable(atStart))
                    .forEach(before -> before.set(Regions.Column.COLLECTION_SET, region, 1));
        } else if (verb.equals("UNCOMMIT") || verb.equals("INACTIVE")) {
            regions.uncommit(region);
        } else {
            boolean freed = verb.equals("CLEANUP") || verb.endsWith("RECLAIM");
            regions.put(region, freed ? Regions.FREE : type);
            regions.set(Regions.Column.USED, region, freed ? 0 : bytes);
        }
    }

    private void liveness(String message) {
        livenessTable = message.startsWith("### PHASE") ? LivenessTable.of(message) : livenessTable;
        if (livenessTable == LivenessTable.CANDIDATES) {
            return;
        }
        Matcher heap = LIVENESS.matcher(message);
        Regions table = marked;
        if (heap.lookingAt()) {
            table = new Regions();
            table.base = hex(heap.group(1));
            table.regionBytes = Long.parseLong(heap.group(3));
            jvm.limitBytes = hex(heap.group(2)) - table.base;
            marked = table;
        } else if (table != null) {
            var fields = new RowScanner(message, "###".length());
            int type = typeOf(fields.word());
            int region = (int) Math.min(Regions.MOST, (fields.address() - table.base) / table.regionBytes);
            fields.address();
            long bytes = fields.number();
            long live = fields.number();
            // Up to JDK 19, the new marking is called "next" until Remark, and "prev" from then on.
            live = hasNextLive && livenessTable == LivenessTable.AT_REMARK ? fields.number() : live;
            if (fields.isSound()) {
                table.put(region, type);
                table.set(Regions.Column.USED, region, bytes);
                table.set(Regions.Column.LIVE, region, live);
            }
        }
        hasNextLive = message.contains("address-range") ? message.contains("next-live") : hasNextLive;
    }

    /** The table is logged before Remark frees the old and humongous regions in which nothing is live. */
    private static void freeDeadRegions(Regions regions, boolean remark) {
        for (int region = 0; remark && region < regions.size(); region++) {
            int type = regions.get(Regions.Column.TYPE, region);
            if (type >= Regions.OLD && type != Regions.ARCHIVE && regions.get(Regions.Column.LIVE, region) == 0) {
                regions.put(region, Regions.FREE);
                regions.set(Regions.Column.USED, region, 0);
            }
        }
    }

    private static int typeOf(String word) {
        return switch (word) {
            case "F", "FREE" -> Regions.FREE;
            case "E", "EDEN" -> Regions.EDEN;
            case "S", "SURV" -> Regions.SURVIVOR;
            case "HS", "HUMS" -> Regions.HUMONGOUS_START;
            case "HC", "HUMC" -> Regions.HUMONGOUS_CONTINUED;
            case "A", "OA", "CA", "ARC", "OARC", "CARC" -> Regions.ARCHIVE;
            default -> Regions.OLD;
        };
    }

    private static long hex(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
