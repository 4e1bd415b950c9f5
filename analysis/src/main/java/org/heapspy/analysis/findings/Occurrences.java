package org.heapspy.analysis.findings;

/** How often something happened, how long it stopped the program if that is known, and the number of bursts. */
public record Occurrences(long count, long totalMicros, long longestMicros, long bursts) {}
