package org.heapspy.model;

/** How a stream's values are to be read. The order is the protocol's. */
public enum Presentation {
    /** A number between the stream's minimum and maximum. */
    PLAIN,
    /** As plain, but a value may pass the maximum, and its tile then gets an overflow mark. */
    PLUS,
    /** As plain, with the largest value among the used tiles as the maximum. */
    MAX_VAR,
    /** As plain, also shown as a share of the range. The summary is an amount and a total. */
    PERCENT,
    /** A share of the same tile's value in another stream. The summary is an amount and a total. */
    PERCENT_VAR,
    /** An index into the stream's names. The summary is a count per name. */
    ENUM
}
