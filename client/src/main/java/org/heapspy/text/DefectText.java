package org.heapspy.text;

import org.heapspy.model.Corruption;
import org.heapspy.model.Counts;
import org.heapspy.model.Defect;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** The words for what has gone wrong in a collector. */
public final class DefectText {
    private DefectText() {}

    public static String title(Defect defect) {
        if (defect instanceof Corruption found) {
            return switch (found.kind()) {
                case STALE_POINTER -> "A stale pointer to an object that has moved";
                case FREED_OBJECT -> "A reachable object was freed";
                case INTERIOR_POINTER -> "A pointer into the middle of an object";
                case WILD_POINTER -> "A pointer to no object";
                case WRONG_POINTER -> "The collection changed a pointer's target";
                case COPIED_TWICE -> "An object was copied twice";
                case OVERLAP -> "Objects overlap";
                case ABSURD_SIZE -> "An object has an impossible size";
                case WHITE_OBJECT -> "Marking ended with a reachable object still white";
                case NOT_REMEMBERED -> "An old-to-young pointer is not in the remembered set";
            };
        } else if (defect instanceof Defect.Crash crash) {
            return crash.ending() == Defect.Ending.OUTPUT_ENDS_IN_COLLECTION
                    ? "The output ends in the middle of a collection"
                    : "The server vanished without a shutdown";
        }
        return "The collector's own assertion failed";
    }

    public static String evidence(Defect defect) {
        if (defect instanceof Corruption found) {
            return Printable.line("At #" + found.safepoint() + ", " + state(found) + past(found) + alike(found)
                    + " Likely cause: " + cause(found) + ".");
        } else if (defect instanceof Defect.FailedAssertion failed) {
            return Printable.line("At #" + failed.safepoint()
                    + (failed.address() == 0 ? "" : ", about " + ObjectText.address(failed.address()))
                    + (failed.message().isBlank() ? "." : ": " + failed.message()));
        }
        var crash = (Defect.Crash) defect;
        String last = crash.safepoint() == Readings.UNKNOWN
                ? "No safepoint had arrived."
                : "The last safepoint was #" + crash.safepoint() + ", " + Printable.name(crash.event()) + ".";
        return last
                + switch (crash.ending()) {
                    case BETWEEN_SAFEPOINTS ->
                        " After that the program crashed, was killed, or exited without stopping the server.";
                    case WHILE_SENDING ->
                        " The connection broke while the next safepoint was being sent. The server may have crashed while walking a corrupt heap.";
                    case OUTPUT_ENDS_IN_COLLECTION ->
                        " The program crashed in that collection, or its output was cut short.";
                };
    }

    static Wording of(Defect defect) {
        String advice =
                "Look at the earlier safepoints. If the collector lists the heap's objects, heapspy finds the first bad pointer automatically.";
        if (defect instanceof Corruption found) {
            advice =
                    "Fix this first, since it may cause every later error. \"When did it last change?\" goes back to where the "
                            + (found.pointer() == null ? "object was allocated or changed." : "pointer was written.");
        } else if (defect instanceof Defect.Crash crash) {
            advice = crash.ending() == Defect.Ending.OUTPUT_ENDS_IN_COLLECTION
                    ? "Check the program's exit status, and that it flushes each line."
                    : "Run the program under a debugger. If it exited normally, make it call heapspy_stop or close its server. The original GCspy server never announces a shutdown.";
        }
        return new Wording(title(defect), evidence(defect), advice);
    }

    private static String state(Corruption found) {
        Corruption.Pointer pointer = found.pointer();
        String target = object(found.target());
        if (pointer == null) {
            return target + " has " + size(found.target())
                    + (found.other() == null ? "." : ", and overlaps " + object(found.other()) + ".");
        }
        String points = place(pointer) + " points to ";
        String value = ObjectText.address(pointer.value());
        return switch (found.kind()) {
            case WHITE_OBJECT -> points + target + ", which is white.";
            case NOT_REMEMBERED ->
                points + "the young " + target
                        + ", but the object with that pointer is old and not in the remembered set.";
            case COPIED_TWICE ->
                points + target + ", and other pointers to the same object lead to " + object(found.other()) + ".";
            case WRONG_POINTER -> pointer.value() == 0 ? place(pointer) + " is null." : points + target + ".";
            default -> points + value + whatIsThere(found.target(), pointer.value());
        };
    }

    private static String whatIsThere(Corruption.@Nullable Seen there, long value) {
        if (there == null) {
            return ", where no object starts.";
        }
        return there.address() == value
                ? ", which holds only an old copy."
                : ", " + Counts.text(value - there.address(), "byte") + " into " + object(there) + ".";
    }

    private static String past(Corruption found) {
        Corruption.Past past = found.past();
        if (past == null || found.kind() == Corruption.Kind.COPIED_TWICE) {
            return "";
        } else if (past.safepoint() == found.safepoint()) {
            return " That object has moved to " + ObjectText.address(past.now()) + ".";
        }
        Corruption.Seen was = past.object();
        String when = " At #" + past.safepoint();
        if (was == null) {
            return when + " it was null.";
        }
        String fate = ", which has moved to " + ObjectText.address(past.now()) + ".";
        if (past.now() == 0) {
            fate = found.cause() == Corruption.Cause.NOT_UPDATED
                    ? ", which was not copied and is gone."
                    : ", which has been freed.";
        } else if (past.now() == Readings.UNKNOWN) {
            fate = found.kind() == Corruption.Kind.STALE_POINTER
                    ? ", which seems to have moved. With object ids, heapspy could say where."
                    : ".";
        } else if (past.now() == was.address()) {
            fate = ", which is still there.";
        }
        return when + (past.wasTarget() ? " it pointed to " : " that address held ") + object(was) + fate;
    }

    private static String alike(Corruption found) {
        return found.alike() == 0
                ? ""
                : " " + Counts.text(found.alike(), found.pointer() == null ? "other object" : "other pointer")
                        + (found.alike() == 1 ? " is" : " are") + " also corrupt.";
    }

    private static String cause(Corruption found) {
        boolean isRoot = found.pointer() != null && found.pointer().owner() == null;
        String place = isRoot ? "this root" : "this field";
        return switch (found.cause()) {
            case NOT_UPDATED -> place + " was not updated";
            case NOT_TRACED ->
                place + " was not traced"
                        + (found.kind() == Corruption.Kind.WHITE_OBJECT
                                ? ""
                                : ", or its target was freed though it was marked");
            case WEAK_NOT_CLEARED -> place + " is weak, and was not cleared";
            case NOT_ROOTED ->
                "the program kept this pointer across a collection in a variable that is not a root"
                        + (isRoot ? "" : ", or did not initialise the field");
            case FREED_EARLY -> "the object was freed while it was still in use";
            case WRITTEN_BY_COLLECTOR ->
                "the collector wrote a wrong address into " + place
                        + ", or did not copy it. If the program ran during this collection, report that with programRan or heapspy_program_ran";
            case WRITTEN_BY_PROGRAM -> "the program stored a bad pointer, or " + place + " was not initialised";
            case UNKNOWN_WRITER -> place + " does not hold a pointer, or its target is missing from the object list";
            case NO_FORWARDING -> "the forwarding address was not stored, or not checked before copying";
            case ALLOCATED_TWICE -> "the same memory was allocated twice, or an object was listed twice";
            case WRONG_SIZE -> "its header was overwritten, or its size is miscalculated";
            case LEFT_GREY -> "marking stopped before scanning the grey object that has this pointer";
            case MARK_NOT_CLEARED ->
                "the object with this pointer was already black when marking began, so it was not scanned. Marks were not cleared";
            case NO_BARRIER -> "the store into " + place + " missed the write barrier";
            case DROPPED_FROM_REMEMBERED_SET ->
                "the collector dropped the old object from the remembered set, or did not add it on promotion";
        };
    }

    private static String place(Corruption.Pointer pointer) {
        if (pointer.owner() == null) {
            return "root " + pointer.name();
        }
        return (pointer.name().startsWith("[") ? "element " : "field ") + pointer.name() + " of "
                + object(pointer.owner());
    }

    private static String size(Corruption.@Nullable Seen object) {
        return object == null ? "no size" : "a size of " + Counts.text(object.bytes(), "byte");
    }

    private static String object(Corruption.@Nullable Seen object) {
        return object == null
                ? "an object"
                : object.className() + (object.id().isEmpty() ? "" : " " + object.id()) + " at "
                        + ObjectText.address(object.address());
    }
}
