package org.heapspy.reading;

/** Where a line is. Numbers start at 1, and {@code file} is empty if there is only one. */
public record LinePlace(String file, long number) {}
