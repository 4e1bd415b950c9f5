package org.heapspy.sim.marking;

import org.jspecify.annotations.Nullable;

/** The result of marking. {@code fault} is the first fault, or null if the submission passed. */
public record Verdict(String submission, @Nullable String fault) {}
