package org.heapspy.hotspot;

import org.heapspy.derive.CollectionNames;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;

/** HotSpot's words for why it collects, in its logs and flight recordings. */
public final class GcCauses {
    private GcCauses() {}

    public static void set(CollectionBuilder collection, String text) {
        collection.causeText = text;
        collection.cause = of(text);
        collection.lastResort |= CollectionNames.namesLastResort(text);
    }

    private static GcCollection.Cause of(String text) {
        if (text.isEmpty()) {
            return GcCollection.Cause.UNKNOWN;
        } else if (text.contains("System.gc()") || text.equals("System")) {
            return GcCollection.Cause.EXPLICIT;
        } else if (text.contains("Humongous")) {
            return GcCollection.Cause.HUMONGOUS_ALLOCATION;
        } else if (startsWithAny(text, "Metadata", "Permanent Generation", "Last ditch")) {
            return GcCollection.Cause.METASPACE;
        } else if (text.contains("GCLocker")) {
            return GcCollection.Cause.GC_LOCKER;
        } else if (startsWithAny(
                text,
                "Allocation Failure",
                "Allocation Stall",
                "G1 Evacuation",
                "G1 Compaction",
                "G1 Preventive",
                "Tenured Generation Full",
                "CMS Generation Full",
                "Upgrade To Full")) {
            return GcCollection.Cause.ALLOCATION;
        } else if (startsWithAny(text, "Heap Dump", "Heap Inspection", "Diagnostic Command", "JvmtiEnv", "WhiteBox")) {
            return GcCollection.Cause.TOOL;
        }
        boolean judged = startsWithAny(
                text,
                "Ergonomics",
                "CMS ",
                "G1 Periodic",
                "Timer",
                "Warmup",
                "Allocation Rate",
                "Proactive",
                "High Usage",
                "Concurrent GC",
                "Learning",
                "Free ",
                "Average GC",
                "Time since",
                "Allocated since",
                "Old ",
                "Expedite");
        return judged ? GcCollection.Cause.HEURISTIC : GcCollection.Cause.OTHER;
    }

    private static boolean startsWithAny(String text, String... starts) {
        for (String start : starts) {
            if (text.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
