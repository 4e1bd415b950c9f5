package org.heapspy.derive;

import java.util.regex.Pattern;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;

/** Infers a collection's scope and cause from text, for sources that give nothing but names. */
public final class CollectionNames {
    private static final Pattern FULL = Pattern.compile("(?i)full|SerialOld|ParallelOld|global gc");
    private static final Pattern MIXED = Pattern.compile("(?i)(?<!prepare )mixed");
    private static final Pattern CONCURRENT = Pattern.compile(
            "(?i:remark|cleanup|initial mark|final mark|mark increment|degenerated|shenandoah)|Pause (Init|Final|Mark|Relocate) |G1Old|^Z\\b|ZGC|(Garbage|Major|Minor) Collection \\(|^Concurrent");
    private static final Pattern YOUNG =
            Pattern.compile("(?i:young|minor|nursery|scaveng|partial)|G1New|DefNew|ParNew|^y: ");
    private static final Pattern MID_CYCLE =
            Pattern.compile("Pause (Remark|Initial Mark)|Concurrent cleanup|Mark increment");

    private CollectionNames() {}

    /** Infers the scope from a name. Without any hint, it assumes a full stop-the-world collection. */
    static GcCollection.Scope scope(String fullName) {
        String name = fullName.replaceFirst("(?<=G1New|G1Old|ParNew|DefNew|Pause Young) \\((?!Mixed).*", "");
        if (FULL.matcher(name).find()) {
            return GcCollection.Scope.FULL;
        } else if (MIXED.matcher(name).find()) {
            return GcCollection.Scope.MIXED;
        } else if (YOUNG.matcher(name).find()) {
            return GcCollection.Scope.YOUNG;
        }
        return CONCURRENT.matcher(name).find() ? GcCollection.Scope.MAJOR : GcCollection.Scope.FULL;
    }

    /** Whether a concurrent cycle continues after the frame at the end of this phase. */
    static boolean isMidCycle(String name) {
        return MID_CYCLE.matcher(name).lookingAt();
    }

    /** Excludes pinning: from JDK 22, G1 also reports a failure when a JNI critical section pins a region. */
    public static boolean namesEvacuationFailure(String text) {
        return text.contains("Evacuation Failure") && !text.contains("Evacuation Failure: Pinned");
    }

    /** HotSpot's causes for its last attempt to make room in Metaspace. */
    public static boolean namesLastResort(String cause) {
        return cause.startsWith("Metadata GC Clear Soft References") || cause.startsWith("Last ditch");
    }

    public static void setCause(CollectionBuilder collection, String text) {
        collection.lastResort |= namesLastResort(text);
        if (text.contains("to-space exhausted") || namesEvacuationFailure(text)) {
            collection.failures.add(GcCollection.Failure.EVACUATION);
        }
        collection.causeText = text.replaceFirst(", (to-space exhausted|Evacuation Failure).*", "");
        if (text.contains("System.gc()") || text.equalsIgnoreCase("explicit")) {
            collection.cause = GcCollection.Cause.EXPLICIT;
        } else if (text.contains("Humongous")) {
            collection.cause = GcCollection.Cause.HUMONGOUS_ALLOCATION;
        } else if (text.startsWith("Metadata") || namesLastResort(text)) {
            collection.cause = GcCollection.Cause.METASPACE;
        } else if (text.matches(
                "(?i)allocation|(Allocation (Failure|Stall)|G1 (Evacuation|Compaction|Preventive)).*")) {
            collection.cause = GcCollection.Cause.ALLOCATION;
        } else if (!text.isEmpty()) {
            collection.cause = GcCollection.Cause.OTHER;
        }
    }
}
