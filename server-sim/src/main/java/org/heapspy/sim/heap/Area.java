package org.heapspy.sim.heap;

/** A named range of the heap, which clients see as a space. */
public abstract class Area {
    private final String name;
    private final int start;
    private final int end;

    Area(String name, int start, int size) {
        this.name = name;
        this.start = start;
        end = start + size;
    }

    public final String name() {
        return name;
    }

    public final int start() {
        return start;
    }

    public final int end() {
        return end;
    }

    public final long capacityBytes() {
        return Heap.bytesIn(end - start);
    }

    public final boolean contains(int address) {
        return address >= start && address < end;
    }

    /** Whether an address is held back for the collector, so that the program cannot allocate there. */
    public boolean isReserved(int address) {
        return false;
    }

    /** The size of the equal parts into which the area is divided. */
    public int partSize() {
        return end - start;
    }
}
