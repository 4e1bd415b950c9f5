package org.heapspy.sim;

import org.heapspy.sim.collector.SimEvent;

/** What a lesson says when an event of a workload occurs for the nth time. If it {@code predicts}, the class is to pick the survivors. */
public record Cue(SimEvent event, int occurrence, boolean predicts, String text) {}
