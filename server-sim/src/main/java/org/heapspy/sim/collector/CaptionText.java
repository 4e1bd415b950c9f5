package org.heapspy.sim.collector;

import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** Phrases that captions share. */
public final class CaptionText {
    private CaptionText() {}

    public static String object(Heap heap, int object) {
        return "object " + identify(heap, object);
    }

    /** With its address, by which the window can go to its tile. */
    public static String identify(Heap heap, int object) {
        return heap.identity(object) + " at 0x" + Long.toHexString(Heap.byteAddress(object));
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
