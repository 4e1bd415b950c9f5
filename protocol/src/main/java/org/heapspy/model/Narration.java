package org.heapspy.model;

/** What a simulation says at a safepoint. */
public record Narration(String caption, Score score) {}
