package org.heapspy.sim.collector;

/**
 * The options of particular collectors.
 *
 * @param tenure the number of collections after which a young object is promoted
 * @param cycles whether reference counting has a backup trace
 * @param barrier whether incremental marking has its write barrier
 */
public record Tuning(long nurseryBytes, int tenure, boolean cycles, boolean barrier) {}
