package org.heapspy.sim.collector;

/** How full a pool is, in bytes. */
public record PoolUse(long used, long capacity) {}
