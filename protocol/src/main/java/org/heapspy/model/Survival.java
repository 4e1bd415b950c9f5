package org.heapspy.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happened to the objects in the part of the heap that one collection covered.
 *
 * @param unknownBytes of those whose fate cannot be told
 */
public record Survival(List<ClassRow> classes, List<Move> moves, long unknownBytes) {
    public enum Outcome {
        DIED,
        /** It was copied within its generation. */
        SURVIVED,
        PROMOTED
    }

    public record Amount(long objects, long bytes) {}

    public record ClassRow(String name, Map<Outcome, Amount> outcomes) {
        public Amount of(Outcome outcome) {
            return outcomes.getOrDefault(outcome, new Amount(0, 0));
        }
    }

    /** A tile in the layout after the collection. */
    public record Tile(int spaceId, int index) {}

    /** Bytes that were copied. {@code from} is null if the heap has shrunk, and has no tile there any more. */
    public record Move(@Nullable Tile from, Tile to, long bytes) {}

    public long bytes(Outcome outcome) {
        return classes.stream().mapToLong(row -> row.of(outcome).bytes()).sum();
    }
}
