package org.heapspy.model;

import java.util.List;

/** What a source may yield besides frames. A number is {@link Readings#UNKNOWN} where the source does not say. */
public sealed interface Report
        permits GcCollection,
                Stall,
                VmProcess,
                AllocationFailure,
                Defect,
                OldObjects,
                ProcessSample,
                Report.Fact,
                Report.Status,
                Report.Entry,
                Report.Classes,
                Report.Methods,
                Report.Bookmark,
                Report.Allocations {
    /** The state of a watched program. The order is the recording format's. */
    enum ProgramState {
        RUNNING,
        /** It was still running when heapspy detached, or when the recording stopped. */
        LEFT_RUNNING,
        ENDED
    }

    record Status(ProgramState state) implements Report {}

    /** Adds a fact about the run, or replaces the one with this label. */
    record Fact(String label, String value) implements Report {
        public Fact {
            value = Secrets.maskFact(label, value);
        }
    }

    /**
     * One entry of a trace. Entries come in the order of their times.
     *
     * @param ticks on the trace's own clock
     * @param time as the trace's own tools write it
     * @param timeMicros since the run began, on the clock of the safepoints
     * @param threadName empty unless {@code thread} is only a number
     * @param id empty for a gap, which marks where entries are missing
     * @param typeName empty unless {@code type} is only a number
     * @param depth of nesting within its thread
     */
    record Entry(
            long ticks,
            String time,
            long timeMicros,
            String thread,
            String threadName,
            String id,
            String type,
            String typeName,
            int depth,
            String text)
            implements Report {
        public Entry {
            thread = Secrets.maskThreadName(thread);
            threadName = Secrets.maskThreadName(threadName);
            text = Secrets.maskText(text);
        }

        public boolean isGap() {
            return id.isEmpty();
        }

        public String threadTitle() {
            return threadName.isEmpty() ? thread : threadName + " " + thread;
        }

        public String typeTitle() {
            return typeName.isEmpty() ? type : typeName;
        }
    }

    /**
     * Instances and bytes per class, at one moment.
     *
     * @param note how far the figures can be trusted
     * @param partial whether classes that have objects may be missing
     */
    record Classes(String label, String note, boolean partial, List<ClassRow> rows) implements Report {}

    /** The name is in source form, and {@code allocated} counts dead instances too. */
    record ClassRow(String name, long instances, long bytes, long allocated) {}

    record Methods(String note, List<MethodRow> rows) implements Report {}

    record MethodRow(String owner, String name, String signature, long calls, long selfMicros, long totalMicros) {}

    /** A user's note on a safepoint. It replaces any earlier note there, and an empty note removes the bookmark. */
    record Bookmark(long safepoint, String note) implements Report {}

    /** The sites that allocate the most, and those that allocate humongous objects. */
    record Allocations(List<AllocationSite> sites) implements Report {}

    /** {@code stack} has the innermost method first. The bytes are observed for a humongous site, else estimated. */
    record AllocationSite(String className, List<String> stack, long bytes, boolean humongous) {
        /** Whether this row is the sum of all the sites that are not listed. */
        public boolean isTheRest() {
            return className.isEmpty() && stack.isEmpty();
        }
    }
}
