package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;
import org.jspecify.annotations.Nullable;

/**
 * A collector like ZGC and Shenandoah. While the program runs, it marks a snapshot, copies the live objects out of the
 * regions with the most garbage, and updates the references. ZGC itself defers the updating to its next marking.
 */
final class Concurrent extends SteppedCollector {
    private static final int WORK_PER_ALLOCATED = 6;
    private static final int REGIONS_PER_RESERVED = 8;
    private static final double FREE_SHARE_THAT_STARTS_A_CYCLE = 0.5;

    /** Emptying a fuller region than this is not worth the copying. */
    private static final double MOST_LIVE = 0.75;

    private static final String CODE = """
          while marking: shade the old value | SHADE
        collect, while the program runs: | START
          mark the whole heap | SHADE_ROOTS BLACKEN MARKED
          choose the regions to empty | CLEAN_UP
          copy each live object in them | COPY_ROOTS EVACUATE COPIED
          update each stale reference | UPDATE_REFERENCES
          update the roots; free the regions | RELEASE
        """;

    private final Heap heap;
    private final Observer observer;
    private final boolean scripted;
    private final CopyingBarrier barrier;
    private final Pseudocode code;
    private final RegionArea area;
    private final Marker marker;
    private final Pacer pacer;
    private @Nullable Relocation relocation;
    private boolean marking;
    private boolean freesAllGarbage;

    /** The free regions that the program may not take, since the copies need them. */
    private int reserved;

    Concurrent(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        scripted = tuning.scripted();
        barrier = new CopyingBarrier(requireNonNull(tuning.barrier()), heap, observer);
        code = Pseudocode.of(barrier.code() + CODE);
        area = new RegionArea(heap, tuning.regionBytes(), false);
        marker = new Marker(heap, observer);
        pacer = new Pacer(area, tuning);
        reserved = area.regions() / REGIONS_PER_RESERVED;
    }

    @Override
    public int loaded(int owner, int slot, int target) {
        return relocation == null ? target : barrier.loaded(relocation, owner, slot, target);
    }

    @Override
    public int forReading(int object) {
        return relocation == null ? object : barrier.forReading(relocation, object);
    }

    @Override
    public int forWriting(int object) {
        return relocation == null ? object : barrier.forWriting(relocation, object);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        if (marking) {
            marker.keepSnapshot(owner, overwritten);
        }
    }

    @Override
    public void revived(int object) {
        if (marking) {
            marker.keepRevived(object);
        }
    }

    @Override
    public void initialise(int object) {
        heap.setColour(object, marking ? Colour.BLACK : Colour.WHITE);
    }

    @Override
    public int allocate(int size) {
        pacer.charge(size, this::increment);
        int address = find(size);
        if (address == Heap.NULL && isUnderWay()) {
            observer.failed(GcCollection.Failure.CONCURRENT);
            finish("");
            address = find(size);
        }
        if (address == Heap.NULL) {
            compact("There is no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
            address = find(size);
        }
        return address;
    }

    @Override
    boolean isUnderWay() {
        return marking || relocation != null;
    }

    private int freeRegions() {
        return area.count(RegionArea.Type.FREE);
    }

    private int find(int size) {
        if (area.isHumongous(size)) {
            return freeRegions() - size / area.partSize() > reserved ? area.allocateHumongous(size) : Heap.NULL;
        }
        int address = area.allocate(RegionArea.Type.EDEN, size, 0);
        return address == Heap.NULL && freeRegions() > reserved
                ? area.allocate(RegionArea.Type.EDEN, size, area.regions())
                : address;
    }

    private void increment(long allocated) {
        if (isUnderWay()) {
            advance(allocated * WORK_PER_ALLOCATED);
        } else if (freeRegions() < FREE_SHARE_THAT_STARTS_A_CYCLE * area.regions()) {
            start("Only " + freeRegions() + " of the " + area.regions() + " regions are free.");
        }
        if (isUnderWay()) {
            observer.incrementEnds(this::state);
        }
    }

    @Override
    void begin(GcCollection.Scope scope, String caption) {
        marking = true;
        freesAllGarbage = scope == GcCollection.Scope.FULL;
        observer.collectionStarts(scope, caption);
        marker.shadeRoots();
    }

    @Override
    void advance(long bytes) {
        Relocation current = relocation;
        if (marking && marker.scan(bytes)) {
            marking = false;
            relocate();
        } else if (current != null && current.isCopying()) {
            for (long done = 0; done < bytes && current.isCopying(); ) {
                done += current.copyNext();
            }
        } else if (current != null) {
            long passed = current.updateNext();
            for (long done = passed; done < bytes && passed > 0; done += passed) {
                passed = current.updateNext();
            }
            if (passed == 0) {
                end(current);
            }
        }
    }

    private void relocate() {
        var live = new RegionLiveness(heap, area);
        int freed = live.freeDeadRegions(RegionArea.Type.EDEN, RegionArea.Type.OLD, RegionArea.Type.HUMONGOUS_START);
        BitSet chosen = choose(live);
        var toCopy = new BitSet();
        heap.forEachObject(area, object -> {
            if (chosen.get(area.regionOf(object))) {
                toCopy.set(object, live.objects().get(object));
            } else if (freesAllGarbage && !live.objects().get(object)) {
                heap.release(object);
            }
        });
        var next = new Relocation(heap, observer, area, chosen, toCopy);
        relocation = next;
        observer.at(CodePoint.CLEAN_UP);
        observer.phaseEnds(
                SimEvent.COLLECTION_SET,
                "Freed " + Counts.text(freed, "region") + " with nothing live. The collection set is "
                        + Counts.text(chosen.cardinality(), "region") + ", with "
                        + Counts.text(toCopy.cardinality(), "live object") + " to copy.");
        if (barrier.needsRootsFirst()) {
            heap.updateRoots(next::forward);
            observer.at(CodePoint.COPY_ROOTS);
            observer.phaseEnds(
                    SimEvent.ROOTS,
                    "Copied what the roots point to, so the program holds no old copy. Still to copy: "
                            + Counts.text(toCopy.cardinality(), "object") + ".");
        }
    }

    /**
     * Picks the emptiest regions whose live objects fit in the free ones. Scenarios take full regions too, to show
     * copying.
     */
    private BitSet choose(RegionLiveness live) {
        var pinned = new BitSet();
        live.objects().stream().filter(heap::isPinned).map(area::regionOf).forEach(pinned::set);
        long regionBytes = Heap.bytesIn(area.partSize());
        var chosen = new BitSet();
        long total = 0;
        int free = freeRegions();
        for (int region : area.regionsOf(RegionArea.Type.EDEN, RegionArea.Type.OLD)
                .filter(region -> !pinned.get(region) && (scripted || live.bytesIn(region) < MOST_LIVE * regionBytes))
                .boxed()
                .sorted(Comparator.comparingLong(live::bytesIn))
                .toList()) {
            // The copies fill at least half of each region but the last.
            int needed = (int) (2 * (total + live.bytesIn(region)) / regionBytes) + 1;
            if (needed <= free) {
                chosen.set(region);
                total += live.bytesIn(region);
                reserved = Math.max(reserved, needed);
            }
        }
        return chosen;
    }

    private void end(Relocation done) {
        String caption = done.finish();
        relocation = null;
        reserved = area.regions() / REGIONS_PER_RESERVED;
        observer.at(CodePoint.RELEASE);
        observer.collectionEnds(caption);
    }

    /** A stop-the-world compaction, which is also Shenandoah's last resort. */
    private void compact(String reason) {
        marking = true;
        observer.collectionStarts(
                GcCollection.Scope.FULL, reason + " The program waits while the whole heap is compacted.");
        marker.mark();
        RegionPacking.compact(heap, observer, area);
        marking = false;
        observer.collectionEnds(state());
    }

    @Override
    public boolean isTracing() {
        return marking;
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(area),
                code,
                List.of(
                        SimEvent.ROOTS,
                        SimEvent.MARK,
                        SimEvent.COLLECTION_SET,
                        SimEvent.INCREMENT,
                        SimEvent.COMPUTE_ADDRESSES,
                        SimEvent.UPDATE_REFERENCES,
                        SimEvent.MOVE));
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return List.of(
                new Gauge.Kinds(
                        "Type",
                        List.of("Empty", "Regular", "Collection set", "Humongous start", "Humongous continued"),
                        address -> switch (area.typeAt(address)) {
                            case FREE -> 0;
                            case EDEN, SURVIVOR, OLD -> isCollected(area.regionOf(address)) ? 2 : 1;
                            case HUMONGOUS_START -> 3;
                            case HUMONGOUS_CONTINUED -> 4;
                        }),
                new Gauge.MarkColour());
    }

    private boolean isCollected(int region) {
        return relocation != null && relocation.collects(region);
    }

    @Override
    public String state() {
        if (relocation != null) {
            return relocation.isCopying() ? "Copying is under way." : "The references are being updated.";
        }
        return marking ? "Marking is under way." : "Free: " + freeRegions() + " of " + area.regions() + " regions.";
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.parts(area, region -> "region " + region);
        IntStream.range(0, area.regions())
                .filter(this::isCollected)
                .forEach(region ->
                        state.range(CollectorState.Range.Kind.COLLECTION_SET, area.startOf(region), area.partSize()));
        if (relocation != null) {
            relocation.describe(state);
        } else if (marking) {
            marker.describe(state);
        }
    }
}
