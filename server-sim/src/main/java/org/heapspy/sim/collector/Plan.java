package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.sim.heap.Area;

/**
 * The parts of a collector that do not change during a run.
 *
 * @param phases the events that it reports between the start and the end of a collection
 */
public record Plan(List<Area> areas, Pseudocode code, List<SimEvent> phases) {}
