package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.jspecify.annotations.Nullable;

/**
 * New objects go to a nursery, whose survivors are copied until they are old enough to be promoted. A card table
 * remembers the old objects that point to young ones. Mature space is compacted, and large objects are swept.
 */
final class Generational implements Collector {
    private final Heap heap;
    private final Observer observer;
    private final Tuning tuning;
    private final Generations areas;
    private final Marker marker;
    private final Pseudocode code;
    private @Nullable MinorCollection minor;
    private boolean marking;

    Generational(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        this.tuning = tuning;
        areas = new Generations(heap, tuning);
        marker = new Marker(heap, observer);
        code = Pseudocode.of(barrierCode(tuning) + """
        new(size):
          bump through the nursery | ALLOCATE
        minor collection: | START_YOUNG
          copy the roots' young objects | COPY_ROOTS
          and those of noted old objects | SCAN_REMEMBERED
          scan each copy for more | SCAN_COPY COPIED
          (promote what is old enough)
          forget the nursery | RELEASE
        full collection: | START
          mark the whole heap | SHADE_ROOTS BLACKEN MARKED
          compact Mature | COMPUTE_ADDRESS UPDATE_REFERENCES SLIDE
          sweep the large objects | KEEP FREE SWEPT
          then run a minor collection
        """);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        if (tuning.barrier() != Barrier.OFF && areas.remember(owner, target)) {
            observer.barrier(
                    CodePoint.REMEMBER,
                    () -> tuning.barrier() == Barrier.CARDS
                            ? "The barrier dirtied the card of " + CaptionText.object(heap, owner) + "."
                            : "The barrier remembered " + CaptionText.object(heap, owner) + ".");
        }
    }

    @Override
    public int allocate(int size) {
        boolean isLarge = Heap.bytesIn(size) >= heap.geometry().large();
        int address = isLarge ? areas.large.allocate(size) : areas.nursery.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        if (isLarge) {
            collect("The large object space has no hole for " + Bytes.text(Heap.bytesIn(size)) + ".");
        } else {
            collectYoung("The nursery is full.");
        }
        return isLarge ? areas.large.allocate(size) : areas.nursery.allocate(size);
    }

    @Override
    public boolean collectYoung(String reason) {
        if (areas.youngBytes() > areas.mature.freeBytes()) {
            return collect(CaptionText.left(areas.mature) + " That may not hold the survivors.");
        }
        observer.collectionStarts(
                GcCollection.Scope.YOUNG,
                reason + " A minor collection looks only at the " + Bytes.text(areas.youngBytes())
                        + " of young objects.");
        observer.collectionEnds(runMinor());
        return true;
    }

    @Override
    public boolean collect(String reason) {
        observer.collectionStarts(GcCollection.Scope.FULL, reason + " A full collection traces the whole heap.");
        long before = heap.usedBytes();
        marking = true;
        marker.mark();
        marking = false;
        new Compactor(heap, observer, areas.mature).compact();
        new Sweeper(heap, observer, areas.large).sweep();
        areas.cards.clear();
        heap.forEachObject(areas.mature.start(), areas.large.end(), areas::remember);
        if (markedYoungBytes() > areas.mature.freeBytes()) {
            heap.forEachObject(areas.nursery.start(), areas.survivors.end(), this::keepIfMarked);
            observer.promoted(0);
            observer.failed(GcCollection.Failure.PROMOTION);
            observer.collectionEnds("Even when compacted, " + CaptionText.left(areas.mature)
                    + " The young objects must stay where they are.");
        } else {
            runMinor();
            observer.collectionEnds("The full collection reclaimed " + Bytes.text(before - heap.usedBytes()) + ". "
                    + CaptionText.left(areas.mature));
        }
        return true;
    }

    private String runMinor() {
        minor = new MinorCollection(heap, observer, areas, tuning);
        String done = minor.collect();
        minor = null;
        return done;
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
                areas.nursery.start(),
                areas.survivors.end(),
                object -> bytes.add(heap.isMarked(object) ? heap.bytesOf(object) : 0));
        return bytes.sum();
    }

    private static String barrierCode(Tuning tuning) {
        return switch (requireNonNull(tuning.barrier())) {
            case CARDS ->
                "write(o, field, new): | WRITE\n  if o is old and new is young:\n    dirty o's card | REMEMBER\n";
            case REMSET ->
                "write(o, field, new): | WRITE\n  if o is old and new is young:\n    add o to the remembered set | REMEMBER\n";
            default -> "write(o, field, new):\n  tell the collector nothing | WRITE\n";
        };
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        if (marking) {
            marker.describe(state);
        }
        areas.describe(state);
        if (minor != null) {
            minor.describe(state);
        }
    }

    @Override
    public GcHeader.Generation generationOf(int object) {
        if (areas.isYoung(object)) {
            return areas.nursery.contains(object) ? GcHeader.Generation.EDEN : GcHeader.Generation.SURVIVOR;
        }
        return areas.mature.contains(object) ? GcHeader.Generation.OLD : GcHeader.Generation.LARGE;
    }

    @Override
    public void listGeneration(int object, RuntimeHeapBuilder listed) {
        listed.trait(RuntimeHeap.Trait.REMEMBERED_SET);
        if (areas.isYoung(object)) {
            listed.young();
        } else if (areas.cards.count(object, object + 1) > 0) {
            listed.remembered();
        }
    }

    @Override
    public String roleOf(Area area) {
        return areas.survivors.contains(area.start()) ? areas.survivors.roleOf(area) : area.name();
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(areas.nursery, areas.survivors, areas.mature, areas.large),
                code,
                List.of(
                        SimEvent.ROOTS,
                        SimEvent.CARDS,
                        SimEvent.SCAN,
                        SimEvent.MARK,
                        SimEvent.COMPUTE_ADDRESSES,
                        SimEvent.UPDATE_REFERENCES,
                        SimEvent.MOVE,
                        SimEvent.SWEEP));
    }

    @Override
    public List<Gauge> gauges(Area area) {
        Gauge colour = new Gauge.MarkColour();
        Gauge age = new Gauge.OfObjects("Age", "collections", heap::age);
        Gauge dirty = new Gauge.OfRange(
                tuning.barrier() == Barrier.REMSET ? "Remembered objects" : "Dirty cards", "", areas.cards::count);
        if (area.equals(areas.large)) {
            return List.of(colour, dirty, Gauge.largestHole(areas.large));
        }
        return area.equals(areas.mature) ? List.of(colour, age, dirty) : List.of(colour, age);
    }

    @Override
    public Map<GcCollection.Pool, PoolUse> pools() {
        long survivorBytes = areas.survivors.to().usedBytes();
        return Map.of(
                GcCollection.Pool.EDEN, new PoolUse(areas.nursery.usedBytes(), areas.nursery.capacityBytes()),
                GcCollection.Pool.SURVIVOR, new PoolUse(survivorBytes, areas.survivors.capacityBytes()),
                GcCollection.Pool.YOUNG,
                        new PoolUse(
                                areas.nursery.usedBytes() + survivorBytes,
                                areas.nursery.capacityBytes() + areas.survivors.capacityBytes()),
                GcCollection.Pool.OLD, new PoolUse(areas.mature.usedBytes(), areas.mature.capacityBytes()),
                GcCollection.Pool.LARGE_OBJECTS,
                        new PoolUse(
                                areas.large.capacityBytes() - areas.large.freeBytes(), areas.large.capacityBytes()));
    }

    @Override
    public String state() {
        return CaptionText.left(areas.nursery)
                + (tuning.barrier() == Barrier.OFF
                        ? " No barrier records stores into old objects."
                        : " The next minor collection will scan " + areas.rememberedText(areas.cards.count()) + ".");
    }
}
