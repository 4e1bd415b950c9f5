package org.heapspy.session;

import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;

/** What gets most of the window. */
public enum MainPicture {
    /** An icicle chart of what holds a snapshot's memory. */
    HOLDERS,
    TILES,
    /** Use, capacity and pauses over time, with the heap's fill as a bar. */
    CHART,
    /** In address order. */
    OBJECTS,
    /** Objects, laid out from the roots. */
    GRAPH,
    /** A flame graph of the stacks that allocate. */
    ALLOCATIONS,
    /** All the memory of the process, by kind. */
    PROCESS;

    public boolean showsObjects() {
        return this == OBJECTS || this == GRAPH;
    }

    public boolean isIcicle() {
        return this == HOLDERS || this == ALLOCATIONS;
    }

    /** Whether it has nothing to show of a JVM that runs. */
    boolean needsObjects() {
        return showsObjects() || this == HOLDERS;
    }

    /** The one that says the most about a run. */
    static MainPicture bestFor(Run run, boolean live) {
        RunTraits traits = run.traits();
        // Each of a HotSpot log's several spaces fills from its bottom, so their tiles add nothing to the totals.
        boolean onlyTotals = traits.tiles() == RunTraits.TileMeaning.PROPORTIONAL
                || (!live
                        && traits.origin() == RunTraits.Origin.HOTSPOT
                        && run.spaces().size() > 1);
        return onlyTotals && traits.origin() != RunTraits.Origin.SNAPSHOT ? CHART : TILES;
    }
}
