package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/**
 * Each block is cut into cells of one size, and each size has a free list. A collection only marks. The program sweeps
 * one block when it finds a list empty, just before it uses the cells.
 */
final class LazySweep implements Collector {
    private static final int SMALLEST_CELL = Heap.wordsIn(32);
    private static final Pseudocode CODE = Pseudocode.of("""
        new(size):
          round size up to its class
          while the class's list is empty:
            sweep its next block | FREE
            or else take an empty one
          take the list's first cell | ALLOCATE
        collect: | START
        """ + Pseudocode.MARK + """
          free each block with no mark | CLEAN_UP
          leave the rest unswept | SWEPT
        """);

    private record SizeClass(int size, Deque<Integer> freeCells, Deque<Integer> unswept) {}

    private final Heap heap;
    private final Observer observer;
    private final RegionArea blocks;
    private final Marker marker;
    private final NavigableMap<Integer, SizeClass> classes = new TreeMap<>();

    /** The cell size of each block that is in use, except for humongous blocks. */
    private final int[] cellSizes;

    private int unsweptBlocks;
    private boolean marking;

    LazySweep(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        blocks = new RegionArea(heap, tuning.regionBytes(), false);
        marker = new Marker(heap, observer);
        cellSizes = new int[blocks.regions()];
        // Powers of two and the sizes half way between, so that less than a third of a cell is wasted.
        for (int size = SMALLEST_CELL; !blocks.isHumongous(size); size += Integer.highestOneBit(size) / 2) {
            classes.put(size, new SizeClass(size, new ArrayDeque<>(), new ArrayDeque<>()));
        }
    }

    @Override
    public int allocate(int size) {
        int address = find(size);
        if (address == Heap.NULL) {
            start("No cell and no block is free for " + Bytes.text(Heap.bytesIn(size)) + ".");
            endIncrement();
            address = find(size);
        }
        return address;
    }

    @Override
    public boolean collect(String reason) {
        mark(GcCollection.Scope.FULL, reason);
        return finish(reason);
    }

    @Override
    public boolean start(String reason) {
        mark(GcCollection.Scope.MAJOR, reason);
        return true;
    }

    @Override
    public boolean step() {
        Optional<SizeClass> next = classes.values().stream()
                .filter(each -> !each.unswept().isEmpty())
                .findFirst();
        next.ifPresent(this::sweepBlock);
        return next.isPresent();
    }

    @Override
    public boolean finish(String reason) {
        while (unsweptBlocks > 0) {
            step();
        }
        return true;
    }

    private int find(int size) {
        if (blocks.isHumongous(size)) {
            return blocks.allocateHumongous(size);
        }
        SizeClass fitting = classes.ceilingEntry(size).getValue();
        int before = unsweptBlocks;
        while (fitting.freeCells().isEmpty() && !fitting.unswept().isEmpty()) {
            sweepBlock(fitting);
        }
        if (unsweptBlocks < before) {
            endIncrement();
        }
        int start = fitting.freeCells().isEmpty() ? blocks.allocateRegion() : Heap.NULL;
        if (start != Heap.NULL) {
            cellSizes[blocks.regionOf(start)] = fitting.size();
            cellsOf(blocks.regionOf(start)).forEach(fitting.freeCells()::add);
        }
        return requireNonNullElse(fitting.freeCells().poll(), Heap.NULL);
    }

    private void mark(GcCollection.Scope scope, String reason) {
        finish(reason);
        marking = true;
        classes.values().forEach(each -> each.freeCells().clear());
        observer.collectionStarts(scope, reason + " The free lists are dropped, since sweeping rebuilds them.");
        marker.mark();
        marking = false;
        int free = blocks.count(RegionArea.Type.FREE);
        blocks.regionsOf(RegionArea.Type.OLD, RegionArea.Type.HUMONGOUS_START).forEach(this::classify);
        String done =
                "Freed " + Counts.text(blocks.count(RegionArea.Type.FREE) - free, "whole block") + " with no mark.";
        observer.at(CodePoint.CLEAN_UP);
        if (unsweptBlocks == 0) {
            observer.collectionEnds(done);
        } else {
            observer.phaseEnds(SimEvent.SWEEP, done + " " + state());
            observer.at(CodePoint.SWEPT);
        }
    }

    private void classify(int block) {
        int start = blocks.startOf(block);
        boolean humongous = blocks.type(block) == RegionArea.Type.HUMONGOUS_START;
        if ((humongous ? IntStream.of(start) : cellsOf(block).filter(heap::isObject)).noneMatch(heap::isMarked)) {
            blocks.free(block);
        } else if (humongous) {
            heap.setColour(start, Colour.WHITE);
        } else {
            requireNonNull(classes.get(cellSizes[block])).unswept().add(block);
            unsweptBlocks++;
        }
    }

    private void sweepBlock(SizeClass of) {
        int block = of.unswept().remove();
        IntStream.Builder freed = IntStream.builder();
        blocks.forEachObjectIn(block, object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                heap.setColour(object, Colour.WHITE);
            } else {
                freed.add(heap.identity(object));
                heap.release(object);
            }
        });
        cellsOf(block).filter(cell -> !heap.isObject(cell)).forEach(of.freeCells()::add);
        observer.at(CodePoint.FREE);
        observer.step(() -> "Swept block " + block + ", and freed " + CaptionText.objects(heap, freed.build())
                + ". Its free cells are on the " + nameOf(of) + ".");
        if (--unsweptBlocks == 0) {
            observer.collectionEnds("That was the last of the blocks, so the collection is over. " + state());
        }
    }

    private void endIncrement() {
        if (unsweptBlocks > 0) {
            observer.incrementEnds(this::state);
        }
    }

    private IntStream cellsOf(int block) {
        return IntStream.range(0, blocks.partSize() / cellSizes[block])
                .map(cell -> blocks.startOf(block) + cell * cellSizes[block]);
    }

    private static String nameOf(SizeClass sizeClass) {
        return Bytes.text(Heap.bytesIn(sizeClass.size())) + " list";
    }

    private boolean isUnswept(int block) {
        return blocks.type(block) == RegionArea.Type.OLD
                && requireNonNull(classes.get(cellSizes[block])).unswept().contains(block);
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(blocks), CODE, List.of(SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP, SimEvent.INCREMENT));
    }

    @Override
    public List<Gauge> gauges(Area area) {
        List<Integer> sizes = List.copyOf(classes.keySet());
        return List.of(
                new Gauge.MarkColour(),
                new Gauge.Kinds(
                        "Size class",
                        Stream.concat(
                                        Stream.of("Free", "Humongous"),
                                        sizes.stream().map(size -> Bytes.text(Heap.bytesIn(size))))
                                .toList(),
                        address -> switch (blocks.typeAt(address)) {
                            case FREE -> 0;
                            case OLD -> 2 + sizes.indexOf(cellSizes[blocks.regionOf(address)]);
                            default -> 1;
                        }),
                new Gauge.Kinds(
                        "Unswept", List.of("No", "Yes"), address -> isUnswept(blocks.regionOf(address)) ? 1 : 0));
    }

    @Override
    public String state() {
        return (unsweptBlocks > 0 ? "Still to be swept: " + Counts.text(unsweptBlocks, "block") + ". " : "") + "Free: "
                + blocks.count(RegionArea.Type.FREE) + " of " + blocks.regions() + " blocks.";
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        if (marking) {
            marker.describe(state);
        }
        state.parts(blocks, block -> "block " + block + (isUnswept(block) ? ", unswept" : ""));
        classes.values().stream()
                .filter(each -> !each.freeCells().isEmpty())
                .forEach(each -> state.freeList(nameOf(each), each.freeCells(), cell -> each.size()));
    }
}
