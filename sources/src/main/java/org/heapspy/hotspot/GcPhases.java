package org.heapspy.hotspot;

import org.heapspy.model.GcCollection;
import org.jspecify.annotations.Nullable;

/** What the names of pauses and concurrent phases tell of their collection. Logs and flight recordings share them. */
public final class GcPhases {
    private GcPhases() {}

    /** A generational cycle that goes on into the old space starts as a young one. Null while no phase has said. */
    public static GcCollection.@Nullable Scope shenandoahScope(GcCollection.@Nullable Scope soFar, String phase) {
        if (phase.startsWith("Pause Full")) {
            return GcCollection.Scope.FULL;
        } else if (phase.contains("(Old)") || phase.contains("(Global)")) {
            return GcCollection.Scope.MAJOR;
        }
        return soFar == null && phase.contains("(Young)") ? GcCollection.Scope.YOUNG : soFar;
    }

    public static boolean isDegenerated(String pause) {
        return pause.startsWith("Pause Degenerated");
    }
}
