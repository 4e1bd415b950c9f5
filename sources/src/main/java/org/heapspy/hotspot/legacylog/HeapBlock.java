package org.heapspy.hotspot.legacylog;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** What {@code -XX:+PrintHeapAtGC} prints before or after one collection. */
final class HeapBlock {
    private static final Pattern SPACE = Pattern.compile(
            " (eden|from|to) +space \\d+K, +\\d+% used \\[0x(\\p{XDigit}{1,16}), ?0x(\\p{XDigit}{1,16}), ?0x(\\p{XDigit}{1,16})\\)");
    private static final Pattern GENERATION = Pattern.compile(
            " (ParOldGen|PSOldGen|tenured generation|mark-sweep generation|garbage-first heap|PSPermGen|perm gen)"
                    + " .{0,60}?total (\\d{1,12}K), used (\\d{1,12}K)(?: \\[0x(\\p{XDigit}{1,16}))?");
    private static final Pattern METASPACE =
            Pattern.compile(" Metaspace +used (\\d{1,12}K), capacity \\d+K, committed (\\d{1,12}K)");
    private static final Pattern REGION = Pattern.compile(" region size ([1-9]\\d{0,5}K)");
    private static final int SPACES = 4;

    /** The blocks of one pause. */
    static final class Pair {
        HeapBlock before = new HeapBlock();
        HeapBlock after = new HeapBlock();
    }

    private final List<HeapPart> spaces = new ArrayList<>();
    private @Nullable HeapPart g1;
    private @Nullable HeapPart metaspace;

    void read(String line, JvmFacts jvm) {
        Matcher found = SPACE.matcher(line);
        if (line.contains("% used") && found.find()) {
            long bottom = Long.parseUnsignedLong(found.group(2), 16);
            long used = Long.parseUnsignedLong(found.group(3), 16) - bottom;
            long capacity = Long.parseUnsignedLong(found.group(4), 16) - bottom;
            String name = found.group(1).substring(0, 1).toUpperCase(Locale.ROOT)
                    + found.group(1).substring(1);
            if (used >= 0 && used <= capacity && capacity < 1L << 50 && spaces.size() < SPACES) {
                spaces.add(new HeapPart(name, used, capacity, bottom, 0));
            }
        } else if (line.contains("total ") && found.usePattern(GENERATION).find(0)) {
            generation(found, jvm);
        } else if (line.contains("Metaspace") && found.usePattern(METASPACE).find(0)) {
            metaspace = new HeapPart("", Amounts.bytes(found.group(1)), Amounts.bytes(found.group(2)));
        } else if (line.contains("region size") && found.usePattern(REGION).find(0)) {
            jvm.regionBytes = Amounts.bytes(found.group(1));
        }
    }

    /** Eden, From, To and Old, or nothing if they were not all printed. */
    List<HeapPart> spaces() {
        return spaces.stream().map(HeapPart::name).toList().equals(List.of("Eden", "From", "To", "Old"))
                ? spaces
                : List.of();
    }

    Optional<HeapPart> g1() {
        return Optional.ofNullable(g1);
    }

    /** Metaspace, or the permanent generation. */
    Optional<HeapPart> metaspace() {
        return Optional.ofNullable(metaspace);
    }

    private void generation(Matcher found, JvmFacts jvm) {
        long start = found.group(4) == null ? Readings.UNKNOWN : Long.parseUnsignedLong(found.group(4), 16);
        var part = new HeapPart("Old", Amounts.bytes(found.group(3)), Amounts.bytes(found.group(2)), start, 0);
        switch (found.group(1)) {
            case "PSPermGen", "perm gen" -> metaspace = part;
            case "garbage-first heap" -> {
                g1 = part;
                jvm.suspect(Gc.G1);
            }
            default -> {
                if (spaces.size() < SPACES) {
                    spaces.add(part);
                }
            }
        }
    }
}
