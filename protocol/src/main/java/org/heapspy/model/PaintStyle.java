package org.heapspy.model;

/** Whether a stream's zero value is drawn differently. The order is the protocol's. */
public enum PaintStyle {
    /** Every used tile is filled. */
    PLAIN,
    /** A tile that has the stream's zero value is drawn as an empty frame. */
    ZERO
}
