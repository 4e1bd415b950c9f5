package org.heapspy.model;

import java.util.List;
import java.util.Optional;

/**
 * The immutable picture of a heap at one safepoint.
 *
 * @param counts how often each event has occurred, filtered ones included
 * @param spaces in the order of their ids
 */
public record Frame(Safepoint safepoint, long[] counts, List<Space> spaces, Readings readings) {

    public Frame {
        spaces = List.copyOf(spaces);
    }

    public Frame(Safepoint safepoint, long[] counts, List<Space> spaces) {
        this(safepoint, counts, spaces, Readings.NONE);
    }

    public Frame with(Readings known) {
        return new Frame(safepoint, counts, spaces, known);
    }

    public List<SpaceLayout> layouts() {
        return spaces.stream().map(Space::layout).toList();
    }

    public Optional<Space> space(int id) {
        return spaces.stream().filter(space -> space.id() == id).findFirst();
    }
}
