package org.heapspy.text;

import java.time.Duration;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Survival;
import org.heapspy.source.FrozenHeap;

/** The words for a running JVM's objects. */
public final class FreezeText {
    private FreezeText() {}

    public static String of(FrozenHeap.Obstacle obstacle) {
        return switch (obstacle) {
            case ENCODED_REFERENCES ->
                "ZGC's objects cannot be read safely. To see them, resume and choose File › Dump now.";
            case OBJECTS_ARE_MOVING ->
                "The collector is moving objects. Step past this cycle, or resume and choose File › Dump now.";
        };
    }

    /** As in "12 MB died, 1 MB survived and 0 B was promoted." */
    public static String of(Survival survival) {
        return Bytes.text(survival.bytes(Survival.Outcome.DIED)) + " died, "
                + Bytes.text(survival.bytes(Survival.Outcome.SURVIVED))
                + " survived and " + Bytes.text(survival.bytes(Survival.Outcome.PROMOTED)) + " was promoted."
                + (survival.unknownBytes() == 0
                        ? ""
                        : " What happened to another " + Bytes.text(survival.unknownBytes()) + " is unknown.");
    }

    public static String of(Duration freeze) {
        return "The JVM was frozen for " + length(freeze) + ".";
    }

    /** Rounded up, so that no freeze seems shorter than it was. */
    public static String length(Duration freeze) {
        return Counts.text(freeze.plusNanos(999_999).toMillis()) + " ms";
    }

    /** How a dump written from a snapshot differs from one that the JVM writes. */
    public static String ofDump(boolean withValues) {
        return (withValues
                        ? "It holds every string, passwords included."
                        : "Every number and string in it is blank, and so are the names of threads.")
                + " It lacks unreachable objects, the parameter types of the methods on stacks, and the few objects that only the JVM's own tables hold.";
    }
}
