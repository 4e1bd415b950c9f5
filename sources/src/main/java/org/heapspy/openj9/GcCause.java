package org.heapspy.openj9;

import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;

/** Why the VM paused, as a {@link GcCollection.Cause} and as text for users. */
public record GcCause(GcCollection.Cause kind, String text) {
    public static final GcCause UNKNOWN = new GcCause(GcCollection.Cause.UNKNOWN, "");

    public static GcCause of(GcEvent pause) {
        return new GcCause(pause.cause(), pause.title());
    }

    public void applyTo(CollectionBuilder collection) {
        collection.cause = kind;
        collection.causeText = text;
    }

    /** Records that this pause cut a concurrent cycle short: a failure, unless the program or a tool asked for it. */
    public void interrupt(CollectionBuilder cycle) {
        if (kind == GcCollection.Cause.EXPLICIT || kind == GcCollection.Cause.TOOL) {
            applyTo(cycle);
        } else {
            cycle.failures.add(GcCollection.Failure.CONCURRENT);
        }
    }
}
