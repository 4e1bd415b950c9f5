package org.heapspy.model;

/**
 * When and why a picture of the heap was taken.
 *
 * @param index the number of safepoints that the source yielded before this one
 * @param event the event's position in {@link Run#events()}
 * @param timeMicros since the run began
 * @param elapsedMicros since the previous safepoint
 * @param compensationMicros the part of the elapsed time that went into gathering the picture
 */
public record Safepoint(long index, int event, long timeMicros, long elapsedMicros, long compensationMicros) {}
