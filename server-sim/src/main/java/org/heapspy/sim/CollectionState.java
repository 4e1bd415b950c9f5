package org.heapspy.sim;

import java.util.Map;
import java.util.Set;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.collector.PoolUse;

/** The state of the current collection at its start, or at the end of one of its pauses. */
record CollectionState(
        GcCollection.Scope scope,
        Set<GcCollection.Failure> failures,
        long promotedBytes,
        PoolUse heap,
        Map<GcCollection.Pool, PoolUse> pools) {}
