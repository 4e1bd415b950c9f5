package org.heapspy.model;

import java.util.List;
import java.util.Set;

/** The fields of a {@link GcCollection} that tables read. A packed collection can decode each field alone. */
public interface CollectionFields {
    long gcId();

    GcCollection.Scope scope();

    String name();

    GcCollection.Cause cause();

    String causeText();

    long startMicros();

    long endMicros();

    long endEpochMillis();

    List<GcCollection.Pause> pauses();

    /** Includes the pauses that the source counts but does not list. */
    long pauseCount();

    /** The sum of its pauses, listed or not. Unknown if the source gave none. */
    long pauseMicros();

    Set<GcCollection.Failure> failures();

    GcCollection.MemoryUse heap();

    GcCollection.MemoryUse pool(GcCollection.Pool pool);

    long promotedBytes();

    boolean estimated();

    GcCollection.CpuTimes cpu();

    List<Long> survivorBytesByAge();

    long lastSafepoint();

    int process();
}
