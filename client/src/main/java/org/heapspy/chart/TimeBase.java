package org.heapspy.chart;

/** What a chart's time is told by. */
public enum TimeBase {
    UPTIME,
    /** In UTC. A run that does not give it is charted by uptime. */
    CLOCK
}
