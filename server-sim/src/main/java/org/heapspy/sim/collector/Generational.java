package org.heapspy.sim.collector;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Colour;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RangeBitmap;
import org.heapspy.sim.heap.SemispacePair;

/**
 * New objects go to a nursery, whose survivors are copied until they are old enough to be promoted. A card table
 * remembers the old objects that point to young ones. Mature space is compacted, and large objects are swept.
 */
final class Generational implements Collector {
    private static final int LARGE_SHARE = 8;

    private final Heap heap;
    private final Observer observer;
    private final int tenure;
    private final BumpArea nursery;
    private final SemispacePair survivors;
    private final BumpArea mature;
    private final FreeListArea large;
    private final RangeBitmap cards;

    Generational(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        tenure = tuning.tenure();
        int largeSize = Heap.wordsIn(heap.geometry().heapBytes() / LARGE_SHARE);
        nursery = new BumpArea(heap, "Nursery", Heap.BASE, Heap.wordsIn(tuning.nurseryBytes()));
        survivors = new SemispacePair(heap, "Survivors", nursery.end(), Heap.wordsIn(tuning.nurseryBytes() / 2));
        mature = new BumpArea(heap, "Mature", survivors.end(), Heap.BASE + heap.size() - largeSize - survivors.end());
        large = new FreeListArea(heap, "Large objects", mature.end(), largeSize);
        cards = new RangeBitmap(heap.geometry().line());
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        if (isYoung(target) && owner != Heap.NULL && !isYoung(owner)) {
            cards.set(owner, owner + 1);
        }
    }

    @Override
    public int allocate(int size) {
        boolean isLarge = Heap.bytesIn(size) >= heap.geometry().large();
        int address = isLarge ? large.allocate(size) : nursery.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        long young = nursery.usedBytes() + survivors.to().usedBytes();
        if (isLarge) {
            collectAll("Large objects has no hole for " + Bytes.text(Heap.bytesIn(size)) + ".");
        } else if (young > mature.freeBytes()) {
            collectAll(CaptionText.left(mature) + " That may not hold the survivors.");
        } else {
            observer.collectionStarts(
                    GcCollection.Scope.YOUNG,
                    "The nursery is full. A minor collection looks only at the " + Bytes.text(young)
                            + " of young objects.");
            observer.collectionEnds(new Minor().collect());
        }
        return isLarge ? large.allocate(size) : nursery.allocate(size);
    }

    private void collectAll(String reason) {
        observer.collectionStarts(GcCollection.Scope.FULL, reason + " A full collection traces the whole heap.");
        long before = heap.usedBytes();
        new Marker(heap, observer).mark();
        var compactor = new Compactor(heap, observer, mature);
        compactor.computeAddresses();
        compactor.updateReferences();
        compactor.move();
        new Sweeper(heap, observer, large).sweep();
        cards.clear();
        heap.forEachObject(mature.start(), large.end(), this::remember);
        if (markedYoungBytes() > mature.freeBytes()) {
            heap.forEachObject(nursery.start(), survivors.end(), this::keepIfMarked);
            observer.promoted(0);
            observer.failed(GcCollection.Failure.PROMOTION);
            observer.collectionEnds("Even when compacted, " + CaptionText.left(mature)
                    + " The young objects must stay where they are.");
            return;
        }
        new Minor().collect();
        observer.collectionEnds("The full collection reclaimed " + Bytes.text(before - heap.usedBytes()) + ". "
                + CaptionText.left(mature));
    }

    private void keepIfMarked(int young) {
        if (heap.isMarked(young)) {
            heap.setColour(young, Colour.WHITE);
        } else {
            heap.release(young);
        }
    }

    private long markedYoungBytes() {
        var bytes = new LongAdder();
        heap.forEachObject(
                nursery.start(),
                survivors.end(),
                object -> bytes.add(heap.isMarked(object) ? heap.bytesOf(object) : 0));
        return bytes.sum();
    }

    private void remember(int old) {
        heap.forEachReference(old, target -> written(old, Heap.NULL, target));
    }

    private boolean isYoung(int object) {
        return nursery.contains(object) || survivors.contains(object);
    }

    /** One collection of the young objects, which takes every old one to be live. */
    private final class Minor {
        private final CheneyScan kept;
        private final CheneyScan promoted = new CheneyScan(heap, observer, mature);

        Minor() {
            survivors.flip();
            kept = new CheneyScan(heap, observer, survivors.to());
        }

        /** Returns what it has done. */
        String collect() {
            heap.updateRoots(this::forward);
            observer.phaseEnds(SimEvent.ROOTS, "Copied the " + copied() + " of young objects that the roots point to.");

            int[] dirty = cards.starts();
            cards.clear();
            Arrays.stream(dirty).forEach(this::scanCard);
            observer.phaseEnds(
                    SimEvent.CARDS,
                    "Scanned " + Counts.text(dirty.length, "dirty card")
                            + " for old objects that point to young ones. Copied so far: " + copied() + ".");

            while (!kept.hasCaughtUp() || !promoted.hasCaughtUp()) {
                if (kept.hasCaughtUp()) {
                    remember(promoted.scanNext(this::forward));
                } else {
                    kept.scanNext(this::forward);
                }
            }
            observer.phaseEnds(
                    SimEvent.SCAN, "The scan has caught up at " + copied() + ", so the nursery can be reused.");

            nursery.release();
            survivors.releaseFrom();
            kept.whiten();
            promoted.whiten();
            observer.promoted(promoted.copiedBytes());
            return Bytes.text(kept.copiedBytes()) + " stays young, and " + Bytes.text(promoted.copiedBytes())
                    + " was promoted" + promotedGarbageText() + ".";
        }

        private void scanCard(int card) {
            heap.forEachObject(Math.max(card, mature.start()), card + cards.size(), object -> {
                // One that has just been promoted is scanned in its turn.
                if (!heap.isMarked(object)) {
                    heap.updateReferences(object, this::forward);
                    remember(object);
                    observer.count(Observer.Work.TRACE, object);
                }
            });
        }

        private int forward(int object) {
            if (!nursery.contains(object) && !survivors.from().contains(object)) {
                return object;
            } else if (heap.forwarding(object) != Heap.NULL) {
                return heap.forwarding(object);
            }
            heap.incrementAge(object);
            boolean staysYoung = heap.age(object) < tenure
                    && heap.bytesOf(object) <= survivors.to().freeBytes();
            return (staysYoung ? kept : promoted).copy(object);
        }

        private String copied() {
            return Bytes.text(kept.copiedBytes() + promoted.copiedBytes());
        }

        private String promotedGarbageText() {
            var dead = new LongAdder();
            promoted.forEachCopy(object -> dead.add(heap.reachability().isLive(object) ? 0 : heap.bytesOf(object)));
            return dead.sum() == 0
                    ? ""
                    : ", of which " + Bytes.text(dead.sum()) + " was dead, but held by dead old objects";
        }
    }

    @Override
    public List<Area> areas() {
        return List.of(nursery, survivors, mature, large);
    }

    @Override
    public List<SimEvent> phases() {
        return List.of(
                SimEvent.ROOTS,
                SimEvent.CARDS,
                SimEvent.SCAN,
                SimEvent.MARK,
                SimEvent.COMPUTE_ADDRESSES,
                SimEvent.UPDATE_REFERENCES,
                SimEvent.MOVE,
                SimEvent.SWEEP);
    }

    @Override
    public List<Gauge> gauges(Area area) {
        Gauge colour = new Gauge.MarkColour();
        Gauge age = new Gauge.OfObjects("Age", "collections", heap::age);
        Gauge dirty = new Gauge.OfRange("Dirty cards", "", cards::count);
        if (area.equals(large)) {
            return List.of(colour, dirty, Gauge.largestHole(large));
        }
        return area.equals(mature) ? List.of(colour, age, dirty) : List.of(colour, age);
    }

    @Override
    public Map<GcCollection.Pool, PoolUse> pools() {
        long survivorBytes = survivors.to().usedBytes();
        return Map.of(
                GcCollection.Pool.EDEN, new PoolUse(nursery.usedBytes(), nursery.capacityBytes()),
                GcCollection.Pool.SURVIVOR, new PoolUse(survivorBytes, survivors.capacityBytes()),
                GcCollection.Pool.YOUNG,
                        new PoolUse(
                                nursery.usedBytes() + survivorBytes,
                                nursery.capacityBytes() + survivors.capacityBytes()),
                GcCollection.Pool.OLD, new PoolUse(mature.usedBytes(), mature.capacityBytes()),
                GcCollection.Pool.LARGE_OBJECTS,
                        new PoolUse(large.capacityBytes() - large.freeBytes(), large.capacityBytes()));
    }

    @Override
    public String state() {
        return CaptionText.left(nursery) + " The barrier has dirtied " + Counts.text(cards.count(), "card") + ".";
    }
}
