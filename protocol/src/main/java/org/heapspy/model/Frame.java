package org.heapspy.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The immutable picture of a heap at one safepoint.
 *
 * @param counts how often each event has occurred, filtered ones included
 * @param spaces in the order of their ids
 * @param narration only a simulation has one
 * @param objects null unless the source knows them
 */
public record Frame(
        Safepoint safepoint,
        long[] counts,
        List<Space> spaces,
        Readings readings,
        @Nullable Narration narration,
        @Nullable HeapSnapshot objects) {
    public Frame {
        spaces = List.copyOf(spaces);
    }

    public Frame(Safepoint safepoint, long[] counts, List<Space> spaces) {
        this(safepoint, counts, spaces, Readings.NONE);
    }

    public Frame(Safepoint safepoint, long[] counts, List<Space> spaces, Readings readings) {
        this(safepoint, counts, spaces, readings, null);
    }

    public Frame(
            Safepoint safepoint, long[] counts, List<Space> spaces, Readings readings, @Nullable Narration narration) {
        this(safepoint, counts, spaces, readings, narration, null);
    }

    public Frame withObjects(@Nullable HeapSnapshot snapshot) {
        return new Frame(safepoint, counts, spaces, readings, narration, snapshot);
    }

    public Frame withSpaces(List<Space> others) {
        return new Frame(safepoint, counts, others, readings, narration, objects);
    }

    public Frame with(Readings known) {
        return new Frame(safepoint, counts, spaces, known, narration, objects);
    }

    public List<SpaceLayout> layouts() {
        return spaces.stream().map(Space::layout).toList();
    }

    public Optional<Space> space(int id) {
        return spaces.stream().filter(space -> space.id() == id).findFirst();
    }
}
