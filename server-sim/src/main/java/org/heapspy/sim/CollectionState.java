package org.heapspy.sim;

import org.heapspy.model.GcCollection;
import java.util.Map;
import org.heapspy.sim.collector.PoolUse;
import java.util.Set;

/** What is known of the current collection at its start, or at the end of one of its pauses. */
record CollectionState(
    GcCollection.Scope scope, Set<GcCollection.Failure> failures, long promotedBytes, PoolUse heap, Map<GcCollection.Pool, PoolUse> pools) {}
