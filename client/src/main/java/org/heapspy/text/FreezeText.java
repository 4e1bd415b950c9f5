package org.heapspy.text;

import org.heapspy.model.Bytes;
import org.heapspy.model.Survival;
import org.heapspy.source.FrozenHeap;

/** The words for a running JVM's objects. */
public final class FreezeText {
    private FreezeText() {}

    public static String of(FrozenHeap.Obstacle obstacle) {
        return switch (obstacle) {
            case ENCODED_REFERENCES ->
                "ZGC's objects cannot be read safely. For them, resume and choose File › Dump now.";
            case OBJECTS_ARE_MOVING ->
                "Objects are on the move. Step past this cycle, or resume and choose File › Dump now.";
        };
    }

    /** As in "12 MB died, 1 MB survived and 0 B was promoted." */
    public static String of(Survival survival) {
        return Bytes.text(survival.bytes(Survival.Outcome.DIED)) + " died, "
                + Bytes.text(survival.bytes(Survival.Outcome.SURVIVED))
                + " survived and " + Bytes.text(survival.bytes(Survival.Outcome.PROMOTED)) + " was promoted."
                + (survival.unknownBytes() == 0
                        ? ""
                        : " What became of another " + Bytes.text(survival.unknownBytes()) + " cannot be told.");
    }
}
