package org.heapspy.hotspot;

import org.heapspy.model.GcCollection.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What a pause or a concurrent phase reveals about its collection, whichever format it was read from.
 *
 * @param scope the part of the heap that is collected, or null if the phase does not say
 * @param name what the source calls the whole collection, or empty
 * @param cause in the source's words, or empty
 */
public record GcPhase(Kind kind, @Nullable Scope scope, String name, String cause) {
    public enum Kind {
        /** A collection that is one pause. */
        WHOLE_COLLECTION,
        /** The one pause in which Shenandoah finishes the work of a cycle that ran out of room. */
        DEGENERATED,
        CYCLE_START,
        /** A pause that starts a cycle, unless a concurrent phase has just started one. */
        FIRST_PAUSE,
        IN_CYCLE
    }

    public static GcPhase of(Kind kind) {
        return new GcPhase(kind, null, "", "");
    }

    /** Shenandoah names its phases alike in both kinds of log and in flight recordings. */
    public static GcPhase ofShenandoah(String phase) {
        if (phase.startsWith("Pause Full")) {
            return new GcPhase(Kind.WHOLE_COLLECTION, Scope.FULL, phase, "");
        } else if (isDegenerated(phase)) {
            return new GcPhase(Kind.DEGENERATED, generationIn(phase), phase, "");
        } else if (phase.equals("Concurrent reset")) {
            return of(Kind.CYCLE_START);
        }
        return new GcPhase(
                phase.startsWith("Pause Init Mark") ? Kind.FIRST_PAUSE : Kind.IN_CYCLE, generationIn(phase), "", "");
    }

    public static boolean isDegenerated(String pause) {
        return pause.startsWith("Pause Degenerated");
    }

    private static @Nullable Scope generationIn(String phase) {
        if (phase.contains("(Old)") || phase.contains("(Global)")) {
            return Scope.MAJOR;
        }
        return phase.contains("(Young)") ? Scope.YOUNG : null;
    }
}
