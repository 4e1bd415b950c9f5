package org.heapspy.sim.collector;

import org.jspecify.annotations.Nullable;

/**
 * The options of particular collectors.
 *
 * @param tenure the number of collections after which a young object is promoted
 * @param cycles whether reference counting has a backup trace
 * @param barrier null for a collector that has no choice of one
 * @param scripted whether the collector runs only on request or when memory runs out, never by its heuristics
 */
public record Tuning(
        long nurseryBytes,
        int tenure,
        boolean cycles,
        @Nullable Barrier barrier,
        int regionBytes,
        boolean scripted) {}
