package org.heapspy.sim;

import org.heapspy.model.Narration;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Readings;
import org.heapspy.sim.collector.SimEvent;
import org.jspecify.annotations.Nullable;

/**
 * What the simulation knows at a safepoint that the protocol cannot carry.
 *
 * @param occurrence how often its event has occurred, this time included
 * @param narration null, like {@code objects}, if the client's filters skip this safepoint
 * @param collection null unless a collection starts or a pause ends here
 */
record SafepointState(
        SimEvent event,
        long occurrence,
        long micros,
        Readings readings,
        @Nullable Narration narration,
        @Nullable CollectionState collection,
        @Nullable ObjectTable objects) {}
