package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.HeapPart;
import org.heapspy.compose.Layouts;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;

/** Reads the four spaces of Parallel and of Serial. */
final class SpacesReader implements HeapReader {
    private static final List<String> TYPES = Regions.G1_TYPES.subList(0, Regions.OLD + 1);

    private final FilledSpaces fills = new FilledSpaces();
    private final long start;
    private final long end;
    private final List<Part> parts;
    private final long bottomAt;
    private final long topAt;
    private final long endAt;

    /** {@code pointer} is where the JVM keeps the space's address, since the survivor spaces change places. */
    private record Part(String name, int type, GcHeader.Generation generation, long pointer) {}

    SpacesReader(VmTables tables, Memory memory, long heap, Gc gc) {
        long reserved = heap + tables.field("CollectedHeap::_reserved");
        start = memory.word(reserved + tables.field("MemRegion::_start"));
        end = start + Long.BYTES * memory.word(reserved + tables.field("MemRegion::_word_size"));
        boolean parallel = gc == Gc.PARALLEL;
        ToLongFunction<String> generation = name -> memory.word(
                parallel
                        ? tables.field("ParallelScavengeHeap::" + name)
                        : heap + tables.field("SerialHeap::" + name, "GenCollectedHeap::" + name));
        long young = generation.applyAsLong("_young_gen");
        String ofYoung = parallel ? "PSYoungGen::" : "DefNewGeneration::";
        parts = List.of(
                new Part("Eden", Regions.EDEN, GcHeader.Generation.EDEN, young + tables.field(ofYoung + "_eden_space")),
                new Part(
                        "From",
                        Regions.SURVIVOR,
                        GcHeader.Generation.SURVIVOR,
                        young + tables.field(ofYoung + "_from_space")),
                new Part(
                        "To",
                        Regions.SURVIVOR,
                        GcHeader.Generation.SURVIVOR,
                        young + tables.field(ofYoung + "_to_space")),
                new Part(
                        "Old",
                        Regions.OLD,
                        GcHeader.Generation.OLD,
                        generation.applyAsLong("_old_gen")
                                + tables.field(
                                        parallel ? "PSOldGen::_object_space" : "TenuredGeneration::_the_space")));
        String space = parallel ? "MutableSpace::" : "ContiguousSpace::";
        bottomAt = tables.field(space + "_bottom", "Space::_bottom");
        topAt = tables.field(space + "_top");
        endAt = tables.field(space + "_end", "Space::_end");
    }

    @Override
    public HeapSample read(Memory memory) {
        List<HeapPart> read = parts.stream().map(part -> read(memory, part)).toList();
        List<Space> filled = fills.of(read, end - start, "");
        List<Space> spaces = new ArrayList<>();
        List<Extent> extents = new ArrayList<>();
        List<HeapSample.Area> areas = new ArrayList<>();
        for (int id = 0; id < parts.size(); id++) {
            HeapPart part = read.get(id);
            spaces.add(withTypes(filled.get(id), parts.get(id).type()));
            extents.add(new Extent(
                    id,
                    0,
                    part.start(),
                    part.capacity(),
                    filled.get(id).layout().streams().get(0).max()));
            if (part.used() > 0) {
                areas.add(new HeapSample.Area(
                        part.start(), part.start() + part.used(), parts.get(id).generation()));
            }
        }
        extents.sort(Comparator.comparingLong(Extent::start));
        areas.sort(Comparator.comparingLong(HeapSample.Area::bottom));
        for (int at = 1; at < extents.size(); at++) {
            HeapReader.check(
                    !extents.get(at - 1).has(extents.get(at).start()),
                    extents.get(at).start());
        }
        // The JVM leaves the empty survivor space out of its capacity.
        long capacity =
                read.stream().mapToLong(HeapPart::capacity).sum() - read.get(2).capacity();
        return new HeapSample(
                spaces, extents, areas, read.stream().mapToLong(HeapPart::used).sum(), capacity, null);
    }

    private HeapPart read(Memory memory, Part part) {
        long space = memory.word(part.pointer());
        long bottom = memory.word(space + bottomAt);
        long top = memory.word(space + topAt);
        long limit = memory.word(space + endAt);
        HeapReader.check(start <= bottom && bottom <= top && top <= limit && limit <= end, space);
        return new HeapPart(part.name(), top - bottom, limit - bottom, bottom, 0);
    }

    private static Space withTypes(Space space, int type) {
        StreamData used = space.streams().get(0);
        int[] types = IntStream.range(0, space.tiles())
                .map(tile -> used.value(tile) > 0 ? type : Regions.FREE)
                .toArray();
        return space.withStreamsAdded(
                List.of(Layouts.kinds(1, "Type", TYPES)),
                List.of(Layouts.counted(types, space.control(), TYPES.size())));
    }
}
