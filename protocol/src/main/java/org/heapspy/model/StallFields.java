package org.heapspy.model;

/** The fields of a {@link Stall}. A packed stall gives one without unpacking the rest. */
public interface StallFields {
    Stall.Kind kind();

    long startMicros();

    long micros();

    String thread();

    long stoppedMicros();

    int process();
}
