package org.heapspy.hotspot;

import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A collection that has not been reported. A reader adds its frames and figures, and {@link CollectionAssembler}
 * the rest.
 */
public final class OpenCollection {
    public final CollectionBuilder builder;

    /** The widest scope among the collection's phases. */
    @Nullable
    Scope scope;

    boolean startedInCmsCycle;

    public OpenCollection(long gcId) {
        builder = new CollectionBuilder(gcId, Scope.MAJOR, "Concurrent cycle");
    }
}
