package org.heapspy.analysis.findings;

/** How often something happened, how long it stopped the program if that is known, and in how many bursts it came. */
public record Occurrences(long count, long totalMicros, long longestMicros, long bursts) {}
