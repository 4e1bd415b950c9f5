package org.heapspy.browse;

import org.heapspy.model.ObjectGraph;

/** A row of the browser. Equal nodes under one parent are the same row. Its methods may read the heap, so they are not for the Swing thread. */
public interface Node {
    Line line(Browsing heap);

    Listing children(Browsing heap);

    /** Whether listing its children reads the objects' contents, which a dump that has changed no longer has. */
    default boolean readsContents() {
        return true;
    }

    /** What selecting the row selects, or {@link ObjectGraph#NONE}. */
    default int object() {
        return ObjectGraph.NONE;
    }
}
