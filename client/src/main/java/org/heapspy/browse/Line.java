package org.heapspy.browse;

import org.heapspy.model.Readings;

/**
 * The cells of a row. A number is {@link Readings#UNKNOWN} where the row has none.
 *
 * @param value may hold the program's values, unlike the others
 * @param plain stands in for the value where that must not show
 */
public record Line(
        String name, String value, String plain, long count, long bytes, long retainedBytes, Opening opening) {
    public enum Opening {
        NEVER,
        ON_REQUEST,
        AT_ONCE
    }

    static Line of(String name, String plain, Opening opening) {
        return new Line(name, plain, plain, Readings.UNKNOWN, Readings.UNKNOWN, Readings.UNKNOWN, opening);
    }

    Line valued(String text) {
        return new Line(name, text, plain, count, bytes, retainedBytes, opening);
    }

    Line counting(long many) {
        return new Line(name, value, plain, many, bytes, retainedBytes, opening);
    }

    Line sized(long own, long retained) {
        return new Line(name, value, plain, count, own, retained, opening);
    }

    Line opening(Opening how) {
        return new Line(name, value, plain, count, bytes, retainedBytes, how);
    }
}
