package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.model.Readings;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;
import org.jspecify.annotations.Nullable;

/**
 * A collector like G1. Each collection evacuates the young regions and, after marking, the old regions with the most
 * garbage. Unlike in G1, marking finishes before the next collection starts.
 */
final class Regional implements Collector {
    private static final int REGIONS_PER_EDEN = 5;
    private static final int REGIONS_PER_MIXED = 12;
    private static final double OLD_SHARE_THAT_STARTS_MARKING = 0.35;
    private static final int MARKED_PER_ALLOCATED = 4;
    private static final Pseudocode CODE = Pseudocode.of("""
        write(o, field, new): | WRITE
          note o for new's region | REMEMBER
          while marking: shade the old value | SHADE
        new(size):
          bump through an eden region | ALLOCATE
        evacuate: | START_YOUNG
          copy what the roots point to | COPY_ROOTS
          and what noted objects point to | SCAN_REMEMBERED
          scan each copy for more | SCAN_COPY
          free the emptied regions | RELEASE
        mark, while the program runs: | START_MARKING
          trace the whole heap | SHADE_ROOTS BLACKEN MARKED
          list old regions by their garbage | CLEAN_UP
        full collection, as a last resort: | START
          mark, and compact every region | COMPUTE_ADDRESS UPDATE_REFERENCES SLIDE
        """);

    private final Heap heap;
    private final Observer observer;
    private final Tuning tuning;
    private final RegionArea area;
    private final RememberedSets remembered;
    private final Marker marker;
    private final RegionMarking marking;
    private final Pacer pacer;
    private @Nullable Evacuation evacuation;

    Regional(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        this.tuning = tuning;
        area = new RegionArea(heap, tuning.regionBytes(), !tuning.scripted());
        remembered = new RememberedSets(heap, area);
        marker = new Marker(heap, observer);
        marking = new RegionMarking(heap, observer, area, marker, tuning.scripted());
        pacer = new Pacer(area, tuning);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        if (remembered.note(owner, target)) {
            observer.barrier(
                    CodePoint.REMEMBER,
                    () -> "The barrier noted " + CaptionText.object(heap, owner) + " in the remembered set of region "
                            + area.regionOf(target) + ".");
        }
        if (marking.isUnderWay()) {
            marker.keepSnapshot(owner, overwritten);
        }
    }

    @Override
    public void revived(int object) {
        if (marking.isUnderWay()) {
            marker.keepRevived(object);
        }
    }

    @Override
    public void initialise(int object) {
        if (marking.isUnderWay()) {
            heap.setColour(object, Colour.BLACK);
        }
    }

    @Override
    public int allocate(int size) {
        pacer.charge(size, this::increment);
        int address = find(size);
        if (address == Heap.NULL) {
            collectYoung(
                    area.isHumongous(size)
                            ? "No contiguous free regions hold " + Bytes.text(Heap.bytesIn(size)) + "."
                            : "Eden is full.");
            int old = area.count(
                    RegionArea.Type.OLD, RegionArea.Type.HUMONGOUS_START, RegionArea.Type.HUMONGOUS_CONTINUED);
            if (!tuning.scripted()
                    && marking.candidates().isEmpty()
                    && old > OLD_SHARE_THAT_STARTS_MARKING * area.regions()) {
                marking.begin(old + " of the " + area.regions() + " regions are old.");
                observer.incrementEnds(this::state);
            }
            address = find(size);
        }
        if (address == Heap.NULL) {
            collect("There is still no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
            address = find(size);
        }
        return address;
    }

    @Override
    public boolean collectYoung(String reason) {
        marking.advance(Long.MAX_VALUE);
        evacuate(reason, Math.max(1, area.regions() / REGIONS_PER_MIXED));
        return true;
    }

    @Override
    public boolean collect(String reason) {
        marking.advance(Long.MAX_VALUE);
        marking.candidates().clear();
        observer.collectionStarts(GcCollection.Scope.FULL, reason + " A full collection compacts the whole heap.");
        marker.mark();
        RegionPacking.compact(heap, observer, area);
        remembered.rebuild();
        observer.collectionEnds(state());
        return true;
    }

    @Override
    public boolean start(String reason) {
        marking.advance(Long.MAX_VALUE);
        marking.begin(reason);
        return true;
    }

    @Override
    public boolean step() {
        boolean underWay = marking.isUnderWay();
        marking.advance(1);
        return underWay;
    }

    @Override
    public boolean finish(String reason) {
        marking.advance(Long.MAX_VALUE);
        evacuate(reason, area.regions());
        return true;
    }

    private int find(int size) {
        return area.isHumongous(size)
                ? area.allocateHumongous(size)
                : area.allocate(RegionArea.Type.EDEN, size, Math.max(2, area.regions() / REGIONS_PER_EDEN));
    }

    private void increment(long allocated) {
        marking.advance(allocated * MARKED_PER_ALLOCATED);
        if (marking.isUnderWay()) {
            observer.incrementEnds(this::state);
        }
    }

    private void evacuate(String reason, int mostOld) {
        var collectionSet = new BitSet();
        area.regionsOf(RegionArea.Type.EDEN, RegionArea.Type.SURVIVOR).forEach(collectionSet::set);
        int young = collectionSet.cardinality();
        int old = Math.min(mostOld, marking.candidates().size());
        Stream.generate(marking.candidates()::remove).limit(old).forEach(collectionSet::set);
        var current = new Evacuation(heap, observer, area, remembered, collectionSet, tuning.tenure());
        evacuation = current;
        observer.collectionStarts(
                old == 0 ? GcCollection.Scope.YOUNG : GcCollection.Scope.MIXED,
                reason + " The collection set is " + Counts.text(young, "young region")
                        + (old == 0 ? "." : " and the " + Counts.text(old, "old region") + " with the most garbage."));
        String done = current.run();
        evacuation = null;
        observer.collectionEnds(done);
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(area),
                CODE,
                List.of(
                        SimEvent.ROOTS,
                        SimEvent.CARDS,
                        SimEvent.SCAN,
                        SimEvent.MARK,
                        SimEvent.INCREMENT,
                        SimEvent.COMPUTE_ADDRESSES,
                        SimEvent.UPDATE_REFERENCES,
                        SimEvent.MOVE));
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        List<RegionArea.Type> types = List.of(RegionArea.Type.values());
        return List.of(
                new Gauge.Kinds(
                        "Type",
                        List.of("Free", "Eden", "Survivor", "Old", "Humongous start", "Humongous continued"),
                        address -> types.indexOf(area.typeAt(address))),
                new Gauge.Kinds("Collection set", List.of("No", "Yes", "Candidate"), this::membership),
                new Gauge.OfRange(
                        "Remembered set",
                        "objects",
                        (from, to) -> IntStream.rangeClosed(area.regionOf(from), area.regionOf(to - 1))
                                .map(remembered::size)
                                .sum()),
                new Gauge.OfObjects("Age", "collections", heap::age),
                new Gauge.MarkColour());
    }

    private int membership(int address) {
        if (evacuation != null && evacuation.collects(area.regionOf(address))) {
            return 1;
        }
        return marking.candidates().contains(area.regionOf(address)) ? 2 : 0;
    }

    @Override
    public Map<GcCollection.Pool, PoolUse> pools() {
        return Map.of(
                GcCollection.Pool.EDEN,
                use(RegionArea.Type.EDEN),
                GcCollection.Pool.SURVIVOR,
                use(RegionArea.Type.SURVIVOR),
                GcCollection.Pool.YOUNG,
                use(RegionArea.Type.EDEN, RegionArea.Type.SURVIVOR),
                GcCollection.Pool.OLD,
                use(RegionArea.Type.OLD),
                GcCollection.Pool.LARGE_OBJECTS,
                use(RegionArea.Type.HUMONGOUS_START, RegionArea.Type.HUMONGOUS_CONTINUED));
    }

    private PoolUse use(RegionArea.Type... types) {
        return new PoolUse(area.regionsOf(types).mapToLong(area::usedBytes).sum(), Readings.UNKNOWN);
    }

    @Override
    public String state() {
        return (marking.isUnderWay() ? "Marking is under way. " : "") + "Free: " + area.count(RegionArea.Type.FREE)
                + " of " + area.regions() + " regions.";
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.parts(area, region -> "region " + region);
        var young = new BitSet();
        for (int region = 0; region < area.regions(); region++) {
            CollectorState.Range.Kind kind = switch (area.type(region)) {
                case FREE -> null;
                case EDEN -> CollectorState.Range.Kind.EDEN_REGION;
                case SURVIVOR -> CollectorState.Range.Kind.SURVIVOR_REGION;
                case OLD -> CollectorState.Range.Kind.OLD_REGION;
                case HUMONGOUS_START, HUMONGOUS_CONTINUED -> CollectorState.Range.Kind.HUMONGOUS_REGION;
            };
            young.set(region, area.type(region).isYoung());
            if (kind != null) {
                state.range(
                        evacuation != null && evacuation.collects(region)
                                ? CollectorState.Range.Kind.COLLECTION_SET
                                : kind,
                        area.startOf(region),
                        area.partSize());
            }
        }
        if (evacuation == null) {
            marker.describe(state);
        } else {
            evacuation.describe(state);
        }
        int[] sources = remembered.into(young);
        state.objects("Remembered for the young regions", IntStream.of(sources), sources.length);
    }

    @Override
    public GcHeader.Generation generationOf(int object) {
        return switch (area.typeAt(object)) {
            case EDEN -> GcHeader.Generation.EDEN;
            case SURVIVOR -> GcHeader.Generation.SURVIVOR;
            case OLD, FREE -> GcHeader.Generation.OLD;
            case HUMONGOUS_START, HUMONGOUS_CONTINUED -> GcHeader.Generation.LARGE;
        };
    }
}
