package org.heapspy.model;

/**
 * What a simulation has cost so far. A unit of work is a word of memory that the collector handles.
 *
 * @param latestPause of the latest collection or increment
 */
public record Score(
        long allocatedBytes,
        long collections,
        long tracedBytes,
        long movedBytes,
        long longestPause,
        long latestPause,
        long peakBytes) {}
