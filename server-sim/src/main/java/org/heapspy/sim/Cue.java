package org.heapspy.sim;

import org.heapspy.sim.collector.SimEvent;

/**
 * Text that a lesson shows at the nth occurrence of a workload's event. If {@code predicts} is set, students are asked
 * to pick the survivors.
 */
public record Cue(SimEvent event, int occurrence, boolean predicts, String text) {}
