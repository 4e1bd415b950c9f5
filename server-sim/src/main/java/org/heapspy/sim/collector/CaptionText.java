package org.heapspy.sim.collector;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** Phrases that captions share. */
public final class CaptionText {
    private static final int MOST_NAMED = 16;

    private CaptionText() {}

    /** Names an object. An unnamed one also gets its address, so that the window can navigate to it. */
    public static String object(Heap heap, int object) {
        return heap.names().object(heap.identity(object))
                + (heap.names().areScripted() ? "" : " at " + address(object));
    }

    public static String address(int address) {
        return "0x" + Long.toHexString(Heap.byteAddress(address));
    }

    /** An address as scenarios show it: in bytes from the start of the heap. */
    public static String offset(int address, int origin) {
        return Long.toString(Heap.bytesIn(address - origin));
    }

    public static String field(Heap heap, int owner, int slot) {
        int identity = heap.identity(owner);
        String name = heap.names().field(identity, slot).name();
        return heap.names().areScripted()
                ? heap.names().label(identity) + "." + name
                : "field " + name + " of " + object(heap, owner);
    }

    /** Lists the objects by name, or gives their count if they are unnamed or too many. */
    public static String objects(Heap heap, IntStream identities) {
        List<String> labels = identities.mapToObj(heap.names()::label).toList();
        if (labels.isEmpty()) {
            return "nothing";
        } else if (labels.size() > (heap.names().areScripted() ? MOST_NAMED : 0)) {
            return Counts.text(labels.size(), "object");
        }
        return list(labels);
    }

    /** Joins items as "a, b and c". The list must not be empty. */
    static String list(List<String> items) {
        String last = items.get(items.size() - 1);
        return items.size() == 1 ? last : String.join(", ", items.subList(0, items.size() - 1)) + " and " + last;
    }

    /** As {@link #object}, at the start of a sentence. */
    public static String subject(Heap heap, int object) {
        return heap.names().areScripted()
                ? object(heap, object)
                : "O" + object(heap, object).substring(1);
    }

    static String holes(FreeListArea area) {
        if (area.holes() == 0) {
            return "Nothing is free.";
        }
        String largest =
                area.holes() == 1 ? "" : ", the largest of " + Bytes.text(area.largestHole(area.start(), area.end()));
        return Bytes.text(area.freeBytes()) + " is free in " + Counts.text(area.holes(), "hole") + largest + ".";
    }

    static String noHole(FreeListArea area, int size) {
        return "No hole fits an object of " + Bytes.text(Heap.bytesIn(size)) + ". " + holes(area);
    }

    static String left(BumpArea area) {
        return area.name() + " has " + Bytes.text(area.freeBytes()) + " left.";
    }
}
