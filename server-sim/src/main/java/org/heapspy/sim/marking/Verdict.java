package org.heapspy.sim.marking;

import org.jspecify.annotations.Nullable;

/** {@code fault} is the first one, or null if the submission has passed. */
public record Verdict(String submission, @Nullable String fault) {}
