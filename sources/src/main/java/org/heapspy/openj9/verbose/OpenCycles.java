package org.heapspy.openj9.verbose;

import java.util.EnumSet;
import java.util.Set;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.openj9.GcCause;
import org.heapspy.openj9.GcEvent;
import org.jspecify.annotations.Nullable;

/**
 * The collections that have started but not ended in the log. One young and one global collection can be open at once.
 * If an end is missing, the next collection of the same kind ends it.
 */
final class OpenCycles {
    private static final Set<String> TENURE_SHORTAGES = Set.of(
            "insufficient remaining tenure space",
            "failed tenure threshold reached",
            "Previous scavenge failed to expand");

    private final PendingFrames pending;
    private @Nullable CollectionBuilder young;
    private @Nullable CollectionBuilder global;
    /** The collection most recently mentioned in the current pause. */
    private @Nullable CollectionBuilder current;
    /** Failures that belong to the next global collection, which the log mentions only after giving the reason. */
    private final Set<GcCollection.Failure> nextFailures = EnumSet.noneOf(GcCollection.Failure.class);

    OpenCycles(PendingFrames pending) {
        this.pending = pending;
    }

    /** The collection that an element belongs to. Starts a new one unless it is already open. */
    CollectionBuilder of(GcEvent event, long id, GcCause cause) {
        // A partial collection counts as young: the log does not say which of its regions beyond eden are old.
        boolean isYoung = event == GcEvent.SCAVENGE || event == GcEvent.PARTIAL;
        CollectionBuilder collection = isYoung ? young : global;
        if (collection == null || (collection.gcId != id && collection.gcId != Readings.UNKNOWN)) {
            end(collection);
            collection = new CollectionBuilder(
                    id, isYoung ? GcCollection.Scope.YOUNG : GcCollection.Scope.FULL, event.title());
            cause.applyTo(collection);
            if (event == GcEvent.MARK_INCREMENT) {
                collection.name = "Global mark phase";
                collection.scope = GcCollection.Scope.MAJOR;
                collection.cause = GcCollection.Cause.HEURISTIC;
            } else if (!isYoung && cause.kind() == GcCollection.Cause.HEURISTIC) {
                collection.scope = GcCollection.Scope.MAJOR;
            }
        }
        collection.gcId = id;
        if (isYoung) {
            young = collection;
        } else {
            global = collection;
            collection.failures.addAll(nextFailures);
            nextFailures.clear();
        }
        current = collection;
        return collection;
    }

    /** Starts a concurrent global cycle, and returns it. */
    CollectionBuilder kickOff() {
        end(global);
        return of(GcEvent.GLOBAL, Readings.UNKNOWN, GcCause.of(GcEvent.CONCURRENT));
    }

    /** Applies an element to the open collections. */
    void accept(Tags.Tag tag, GcCause cause) {
        switch (tag.name()) {
            case "cycle-end" -> endCycle(tag.number("contextid"));
            case "percolate-collect" -> {
                if (TENURE_SHORTAGES.contains(tag.text("reason"))) {
                    nextFailures.add(GcCollection.Failure.PROMOTION);
                }
            }
            case "halted" -> {
                if (global != null) {
                    global.scope = GcCollection.Scope.MAJOR;
                    // Recent VMs end most cycles by halting one that has no work left.
                    if (!tag.text("state").equalsIgnoreCase("complete")) {
                        cause.interrupt(global);
                    }
                }
            }
            case "concurrent-aborted", "cycle-continue" -> {
                if (global != null) {
                    global.scope = GcCollection.Scope.FULL;
                    cause.interrupt(global);
                }
            }
            default -> {
                if (current != null) {
                    addDetail(current, tag);
                }
            }
        }
    }

    void pauseStarts() {
        current = null;
        nextFailures.clear();
    }

    /** A global collection that is still open at the end of a pause is concurrent. */
    void pauseEnds() {
        if (global != null) {
            global.scope = GcCollection.Scope.MAJOR;
            if (global.cause == GcCollection.Cause.UNKNOWN) {
                GcCause.of(GcEvent.CONCURRENT).applyTo(global);
            }
        }
    }

    @Nullable
    CollectionBuilder current() {
        return current;
    }

    void endAll() {
        end(young);
        end(global);
    }

    private void endCycle(long id) {
        if (young != null && young.gcId == id) {
            current = young;
            end(young);
        } else if (global != null && global.gcId == id) {
            current = global;
            end(global);
        }
    }

    private void end(@Nullable CollectionBuilder collection) {
        if (collection != null) {
            pending.end(collection);
            young = collection == young ? null : young;
            global = collection == global ? null : global;
        }
    }

    private static void addDetail(CollectionBuilder collection, Tags.Tag tag) {
        switch (tag.name()) {
            case "gc-end" -> addCpuTimes(collection, tag);
            // A scavenge that tenures nothing has no element for it.
            case "scavenger-info" -> collection.promotedBytes = Math.max(0, collection.promotedBytes);
            case "memory-copied" -> {
                if (tag.text("type").equals("tenure") && tag.number("bytes") != Readings.UNKNOWN) {
                    collection.promotedBytes = Math.max(0, collection.promotedBytes) + tag.number("bytes");
                }
            }
            // What does not fit in the survivor space is tenured, which is routine.
            case "copy-failed" -> {
                if (tag.text("type").equals("tenure")) {
                    collection.failures.add(GcCollection.Failure.PROMOTION);
                }
            }

            case "warning" -> {
                if (tag.text("details").startsWith("aborted collection")) {
                    collection.failures.add(GcCollection.Failure.PROMOTION);
                } else if (tag.text("details").startsWith("operation aborted")) {
                    collection.failures.add(GcCollection.Failure.EVACUATION);
                }
            }
            default -> {}
        }
    }

    private static void addCpuTimes(CollectionBuilder collection, Tags.Tag end) {
        long user = end.microsOfMillis("usertimems");
        long system = end.microsOfMillis("systemtimems");
        long real = end.microsOfMillis("durationms");
        if (user != Readings.UNKNOWN && system != Readings.UNKNOWN && real != Readings.UNKNOWN) {
            collection.cpu = collection.cpu.plus(new GcCollection.CpuTimes(user, system, real));
        }
    }
}
