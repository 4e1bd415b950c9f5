package org.heapspy.sim.heap;

/** An area that allocates by advancing a pointer, and is reclaimed all at once. */
public final class BumpArea implements Area {
    private final Heap heap;
    private final String name;
    private final int start;
    private final int end;
    private int top;
    private boolean reserved;

    public BumpArea(Heap heap, String name, int start, int size) {
        this.heap = heap;
        this.name = name;
        this.start = start;
        end = start + size;
        top = start;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public int end() {
        return end;
    }

    @Override
    public boolean isReserved() {
        return reserved;
    }

    public void setReserved(boolean reserved) {
        this.reserved = reserved;
    }

    public int top() {
        return top;
    }

    public long usedBytes() {
        return (long) (top - start) * Heap.WORD_BYTES;
    }

    /** Returns {@link Heap#NULL} if there is no room. */
    public int allocate(int size) {
        if (size > end - top) {
            return Heap.NULL;
        }
        top += size;
        return top - size;
    }

    public void release() {
        heap.release(start, top);
        top = start;
    }
}
