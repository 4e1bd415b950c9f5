package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/**
 * Copies the live objects out of a set of regions. An object stays if it is pinned or there is no room for it, and its
 * region then becomes old.
 */
final class Evacuation implements WeakReferences.Trace {
    private static final int REGIONS_PER_SURVIVOR = 16;

    private final Heap heap;
    private final Observer observer;
    private final RegionArea area;
    private final RememberedSets remembered;
    private final BitSet collectionSet;
    private final int tenure;
    private final BitSet failed = new BitSet();
    private final AddressStack grey = new AddressStack();
    private final AddressStack scanned = new AddressStack();
    private boolean ranOut;
    private long copiedBytes;
    private long promotedBytes;

    Evacuation(
            Heap heap,
            Observer observer,
            RegionArea area,
            RememberedSets remembered,
            BitSet collectionSet,
            int tenure) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        this.remembered = remembered;
        this.collectionSet = collectionSet;
        this.tenure = tenure;
    }

    /** Runs the evacuation, and returns a caption that sums it up. */
    String run() {
        int[] sources = remembered.into(collectionSet);
        collectionSet.stream().forEach(area::retire);
        heap.updateRoots(this::reach);
        observer.at(CodePoint.COPY_ROOTS);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "Copied the " + Bytes.text(copiedBytes) + " that the roots point to in the collection set.");
        IntStream.of(sources).forEach(this::scan);
        observer.at(CodePoint.SCAN_REMEMBERED);
        observer.phaseEnds(
                SimEvent.CARDS,
                "Scanned " + Counts.text(sources.length, "old object") + " from the remembered sets. Copied so far: "
                        + Bytes.text(copiedBytes) + ".");
        drain();
        new WeakReferences(heap, observer).process(this);
        observer.at(CodePoint.SCAN_COPY);
        observer.phaseEnds(SimEvent.SCAN, "Nothing is left to scan, with " + Bytes.text(copiedBytes) + " copied.");
        reclaim();
        observer.promoted(promotedBytes);
        observer.at(CodePoint.RELEASE);
        String done = "Copied " + Bytes.text(copiedBytes) + " and freed "
                + Counts.text(collectionSet.cardinality() - failed.cardinality(), "region") + ".";
        if (!ranOut) {
            return done + (failed.isEmpty() ? "" : " A region with a pinned object stays, and is now old.");
        }
        observer.failed(GcCollection.Failure.EVACUATION);
        return done + " Evacuation failed: no region was free to copy into, so "
                + Counts.text(failed.cardinality(), "region") + " could not be emptied.";
    }

    @Override
    public void drain() {
        observer.at(CodePoint.SCAN_COPY);
        while (!grey.isEmpty()) {
            int object = grey.pop();
            scan(object);
            heap.setColour(object, Colour.BLACK);
            observer.step(() -> "Scanned " + CaptionText.object(heap, object) + ". Copied so far: "
                    + Bytes.text(copiedBytes) + ".");
        }
    }

    @Override
    public boolean hasReached(int object) {
        return !collects(area.regionOf(object)) || heap.isMarked(object) || heap.isOldCopy(object);
    }

    boolean collects(int region) {
        return collectionSet.get(region);
    }

    void describe(CollectorStateBuilder state) {
        state.objects("To scan", grey.stream(), grey.size());
    }

    private void scan(int object) {
        heap.updateReferences(object, this::reach);
        scanned.push(object);
        observer.count(Observer.Work.TRACE, object);
    }

    @Override
    public int reach(int object) {
        if (hasReached(object)) {
            return heap.current(object);
        }
        boolean young = area.typeAt(object).isYoung();
        if (young) {
            heap.incrementAge(object);
        }
        int copy = heap.isPinned(object) ? Heap.NULL : roomFor(object, young && heap.age(object) < tenure);
        if (copy == Heap.NULL) {
            ranOut |= !heap.isPinned(object);
            failed.set(area.regionOf(object));
            copy = object;
        } else {
            heap.copy(object, copy);
            observer.count(Observer.Work.MOVE, copy);
            copiedBytes += heap.bytesOf(copy);
            promotedBytes += young && !area.typeAt(copy).isYoung() ? heap.bytesOf(copy) : 0;
        }
        heap.setColour(copy, Colour.GREY);
        grey.push(copy);
        return copy;
    }

    private int roomFor(int object, boolean staysYoung) {
        int size = heap.sizeOf(object);
        int room = staysYoung
                ? area.allocate(RegionArea.Type.SURVIVOR, size, 2 * Math.max(1, area.regions() / REGIONS_PER_SURVIVOR))
                : Heap.NULL;
        return room == Heap.NULL ? area.allocate(RegionArea.Type.OLD, size, area.regions()) : room;
    }

    private void reclaim() {
        collectionSet.stream().forEach(region -> {
            remembered.clear(region);
            if (!failed.get(region)) {
                area.free(region);
                return;
            }
            area.makeOld(region);
            area.forEachObjectIn(region, object -> {
                if (!heap.isMarked(object)) {
                    heap.release(object);
                }
            });
        });
        scanned.stream().forEach(object -> {
            heap.setColour(object, Colour.WHITE);
            remembered.noteAll(object);
        });
    }
}
