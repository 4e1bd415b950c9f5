package org.heapspy.sim.heap;

/** An area that allocates by advancing a pointer. */
public final class BumpArea extends Area {
    private final Heap heap;
    private int top;
    private boolean reserved;

    public BumpArea(Heap heap, String name, int start, int size) {
        super(name, start, size);
        this.heap = heap;
        top = start;
    }

    @Override
    public boolean isReserved(int address) {
        return reserved;
    }

    public int top() {
        return top;
    }

    /** Resets the allocation pointer after compaction. */
    public void lowerTop(int address) {
        top = address;
    }

    public long usedBytes() {
        return Heap.bytesIn(top - start());
    }

    public long freeBytes() {
        return Heap.bytesIn(end() - top);
    }

    /** Returns {@link Heap#NULL} if there is no room. */
    public int allocate(int size) {
        if (size > end() - top) {
            return Heap.NULL;
        }
        top += size;
        return top - size;
    }

    /** Reclaims everything at once. */
    public void release() {
        heap.forEachObject(this, heap::release);
        top = start();
    }

    void setReserved(boolean reserved) {
        this.reserved = reserved;
    }
}
