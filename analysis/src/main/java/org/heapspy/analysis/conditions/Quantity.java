package org.heapspy.analysis.conditions;

import org.heapspy.table.Unit;

/** What a name or a number with a unit measures. Comparing two kinds would hold always or never. */
enum Quantity {
    /** A plain number, a stream's value or the result of arithmetic. */
    ANY(""),
    TIME("a time"),
    BYTES("a size"),
    SHARE("a percentage");

    private final String noun;

    Quantity(String noun) {
        this.noun = noun;
    }

    static Quantity of(Unit unit) {
        return switch (unit) {
            case NONE, COUNT, COUNT_CHANGE -> ANY;
            case BYTES, BYTES_CHANGE -> BYTES;
            case DURATION, UPTIME -> TIME;
        };
    }

    static Quantity ofUnit(String unit) {
        return switch (unit) {
            case "" -> ANY;
            case "%" -> SHARE;
            default -> unit.endsWith("B") ? BYTES : TIME;
        };
    }

    void requireComparable(Quantity other) {
        if (this != other && this != ANY && other != ANY) {
            throw new IllegalArgumentException("Cannot compare " + noun + " with " + other.noun + "."
                    + (this == SHARE || other == SHARE
                            ? " Multiply the percentage by a value, as in heap.used > 80% * heap.capacity."
                            : ""));
        }
    }
}
