package org.heapspy.model;

/** The fields of a {@link Stall}. A packed stall can decode each field alone. */
public interface StallFields {
    Stall.Kind kind();

    long startMicros();

    long micros();

    String thread();

    long stoppedMicros();

    int process();
}
