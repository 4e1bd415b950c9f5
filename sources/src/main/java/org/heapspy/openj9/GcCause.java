package org.heapspy.openj9;

import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;

/** Why the VM paused, in our terms and in words for people. */
public record GcCause(GcCollection.Cause kind, String text) {
    public static final GcCause UNKNOWN = new GcCause(GcCollection.Cause.UNKNOWN, "");

    public static GcCause of(GcEvent pause) {
        return new GcCause(pause.cause(), pause.title());
    }

    public void applyTo(CollectionBuilder collection) {
        collection.cause = kind;
        collection.causeText = text;
    }

    /** A concurrent cycle that is cut short on request has not failed. */
    public void interrupt(CollectionBuilder cycle) {
        if (kind == GcCollection.Cause.EXPLICIT || kind == GcCollection.Cause.TOOL) {
            applyTo(cycle);
        } else {
            cycle.failures.add(GcCollection.Failure.CONCURRENT);
        }
    }
}
