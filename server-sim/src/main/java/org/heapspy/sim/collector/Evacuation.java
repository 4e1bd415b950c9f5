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

/** Copies what is live out of a set of regions. An object for which there is no room stays, and its region becomes old. */
final class Evacuation {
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

    /** Returns what it has done. */
    String run() {
        int[] sources = remembered.into(collectionSet);
        collectionSet.stream().forEach(area::retire);
        heap.updateRoots(this::forward);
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
        observer.at(CodePoint.SCAN_COPY);
        while (!grey.isEmpty()) {
            int object = grey.pop();
            scan(object);
            heap.setColour(object, Colour.BLACK);
            observer.step(() -> "Scanned " + CaptionText.object(heap, object) + ". Copied so far: "
                    + Bytes.text(copiedBytes) + ".");
        }
        observer.phaseEnds(SimEvent.SCAN, "Nothing is left to scan, with " + Bytes.text(copiedBytes) + " copied.");
        reclaim();
        observer.promoted(promotedBytes);
        observer.at(CodePoint.RELEASE);
        String done = "Copied " + Bytes.text(copiedBytes) + " and freed "
                + Counts.text(collectionSet.cardinality() - failed.cardinality(), "region") + ".";
        if (failed.isEmpty()) {
            return done;
        }
        observer.failed(GcCollection.Failure.EVACUATION);
        return done + " Evacuation failed: no region was free to copy into, so "
                + Counts.text(failed.cardinality(), "region") + " could not be emptied.";
    }

    boolean collects(int region) {
        return collectionSet.get(region);
    }

    void describe(CollectorStateBuilder state) {
        state.objects("To scan", grey.stream(), grey.size());
    }

    private void scan(int object) {
        heap.updateReferences(object, this::forward);
        scanned.push(object);
        observer.count(Observer.Work.TRACE, object);
    }

    private int forward(int object) {
        if (!collectionSet.get(area.regionOf(object)) || heap.isMarked(object)) {
            return object;
        } else if (heap.forwarding(object) != Heap.NULL) {
            return heap.forwarding(object);
        }
        boolean young = area.typeAt(object).isYoung();
        if (young) {
            heap.incrementAge(object);
        }
        int size = heap.sizeOf(object);
        int copy = young && heap.age(object) < tenure
                ? area.allocate(RegionArea.Type.SURVIVOR, size, 2 * Math.max(1, area.regions() / REGIONS_PER_SURVIVOR))
                : Heap.NULL;
        copy = copy == Heap.NULL ? area.allocate(RegionArea.Type.OLD, size, area.regions()) : copy;
        if (copy == Heap.NULL) {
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

    private void reclaim() {
        collectionSet.stream().forEach(region -> {
            remembered.clear(region);
            if (!failed.get(region)) {
                area.free(region);
                return;
            }
            area.makeOld(region);
            heap.forEachObject(area.startOf(region), area.startOf(region + 1), object -> {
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
