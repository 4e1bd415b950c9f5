package org.heapspy.browse;

import org.heapspy.model.ObjectGraph;

/** A row of the browser. Equal nodes under one parent are the same row. Its methods may read the heap, so they are not for the Swing thread. */
public interface Node {
    Line line(Browsing heap);

    Listing children(Browsing heap);

    /** What selecting the row selects, or {@link ObjectGraph#NONE}. */
    default int object() {
        return ObjectGraph.NONE;
    }
}
