package org.heapspy.hotspot.log;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.Gc;

/** Gathers what Parallel and Serial log about their spaces during one collection. */
final class SpaceLines {
    private static final Pattern SPACE = Pattern.compile(
            " +(eden|from|to|object|the) +space \\d+K, +\\d+% used \\[0x(\\p{XDigit}{1,16}), ?0x(\\p{XDigit}{1,16}), ?(?:0x\\p{XDigit}+, )?0x(\\p{XDigit}{1,16})\\)");
    private static final Pattern CHANGE = Pattern.compile(
            "(PSYoungGen|DefNew|ParNew|Eden|From|ParOldGen|PSOldGen|Tenured|CMS): (\\d{1,12})K(?:\\((\\d{1,12})K\\))?->(\\d{1,12})K\\((\\d{1,12})K\\)");
    private static final int SPACES = 4;

    private final List<List<HeapPart>> blocks = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Map<String, HeapPart>> changes = List.of(new LinkedHashMap<>(), new LinkedHashMap<>());
    private int side = -1;

    /** Infers the collector from a generation's name. */
    static Gc collectorIn(String message) {
        if (message.contains("PSYoungGen")) {
            return Gc.PARALLEL;
        } else if (message.contains("CMS: ") || message.contains("concurrent mark-sweep generation")) {
            return Gc.CMS;
        }
        return message.contains("DefNew") || message.contains("def new generation") ? Gc.SERIAL : Gc.UNKNOWN;
    }

    void blockStarts(boolean after) {
        side = after ? 1 : 0;
        blocks.get(side).clear();
    }

    void read(String message) {
        Matcher space = SPACE.matcher(message);
        if (side >= 0 && space.lookingAt()) {
            long bottom = Long.parseUnsignedLong(space.group(2), 16);
            long used = Long.parseUnsignedLong(space.group(3), 16) - bottom;
            long capacity = Long.parseUnsignedLong(space.group(4), 16) - bottom;
            if (used >= 0
                    && used <= capacity
                    && capacity < 1L << 50
                    && blocks.get(side).size() < SPACES) {
                blocks.get(side).add(new HeapPart(nameOf(space.group(1)), used, capacity, bottom, 0));
            }
        } else if (message.contains("K->") || message.contains(")->")) {
            for (Matcher found = CHANGE.matcher(message); found.find(); ) {
                String name = nameOf(found.group(1));
                changes.get(0)
                        .put(
                                name,
                                new HeapPart(
                                        name, kilobytes(found, 2), kilobytes(found, found.group(3) == null ? 5 : 3)));
                changes.get(1).put(name, new HeapPart(name, kilobytes(found, 4), kilobytes(found, 5)));
            }
        }
    }

    /** Parallel logs its spaces again after the line that ends its pause. */
    boolean awaitsAfter() {
        return blocks.get(0).size() == SPACES && blocks.get(1).size() < SPACES;
    }

    /** Empty if they were not all logged. */
    List<HeapPart> parts(boolean after) {
        List<HeapPart> block = blocks.get(after ? 1 : 0);
        Map<String, HeapPart> rounded = changes.get(after ? 1 : 0);
        if (block.size() == SPACES) {
            return block;
        } else if (rounded.size() < 2 || !rounded.containsKey("Old")) {
            return List.of();
        }
        return rounded.values().stream()
                .filter(part -> !part.name().equals("Young") || !rounded.containsKey("Eden"))
                .toList();
    }

    private static long kilobytes(Matcher found, int group) {
        return Long.parseLong(found.group(group)) << 10;
    }

    private static String nameOf(String logged) {
        return switch (logged.toLowerCase(Locale.ROOT)) {
            case "eden" -> "Eden";
            case "from" -> "From";
            case "to" -> "To";
            case "psyounggen", "defnew", "parnew" -> "Young";
            default -> "Old";
        };
    }
}
