package org.heapspy.sim.heap;

/** Two equal areas for copying, of which one is held in reserve between collections. */
public final class SemispacePair extends Area {
    private BumpArea to;
    private BumpArea from;

    public SemispacePair(Heap heap, String name, int start, int halfSize) {
        super(name, start, 2 * halfSize);
        to = new BumpArea(heap, name + " 0", start, halfSize);
        from = new BumpArea(heap, name + " 1", start + halfSize, halfSize);
        from.setReserved(true);
    }

    public BumpArea to() {
        return to;
    }

    public BumpArea from() {
        return from;
    }

    /** The current role of a half: tospace or fromspace. */
    public String roleOf(Area half) {
        return half.equals(to) ? "tospace" : "fromspace";
    }

    public void flip() {
        BumpArea full = to;
        to = from;
        from = full;
        to.setReserved(false);
    }

    public void releaseFrom() {
        from.release();
        from.setReserved(true);
    }

    @Override
    public boolean isReserved(int address) {
        return (to.contains(address) ? to : from).isReserved(address);
    }

    @Override
    public int partSize() {
        return to.partSize();
    }
}
