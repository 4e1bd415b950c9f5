package org.heapspy.text;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Limits;
import org.heapspy.source.Warning;

/** Words a warning. */
public final class WarningText {
    private static final String SHOWN_IN_TURN =
            " processes. They are shown one after the other, and each is analysed separately.";

    private WarningText() {}

    public static String of(Warning warning) {
        return switch (warning.kind()) {
            case FILE_CUT_SHORT -> warning.name(0) + " is cut short. " + outcome(warning);
            case FILE_DAMAGED -> warning.name(0) + " is damaged (" + warning.name(1) + "). " + outcome(warning);
            case FILE_PAST_LIMIT -> warning.name(0) + " " + warning.name(1) + " " + outcome(warning);
            case FILE_UNREADABLE -> warning.name(0) + " cannot be opened. Check its permissions. " + outcome(warning);
            case FILE_NOT_COPIED -> warning.name(0) + " was read only in part. " + warning.name(1);
            case FILE_OF_OTHER_FORMAT ->
                warning.name(0) + " may be part of the run, and was not read: it is " + warning.name(1) + "."
                        + (warning.name(2).isEmpty() ? "" : " " + warning.name(2));
            case FILE_NOT_RECOGNISED ->
                warning.name(0) + " is named like the files of this run, but is in no format that heapspy reads. "
                        + outcome(warning);
            case ROTATED_FILE_MISSING ->
                "Part of the log is missing between " + warning.name(0) + " and " + warning.name(1)
                        + (warning.counts().isEmpty() ? "." : ": the GC ids jump after " + warning.count(0) + ".");
            case ROTATED_WHILE_READING ->
                "The log was rotated faster than it could be read, so part of it may be missing near " + warning.name(0)
                        + ". Have the JVM keep more files, or larger ones.";
            case FILES_NOT_READ, FILES_BESIDE_LOG -> filesNotRead(warning);
            case DOCKER_LINES_DAMAGED ->
                "Docker's log has " + Counts.text(warning.count(0), "line")
                        + " of truncated or damaged JSON. The rest was read.";
            case LINES_TOO_LONG ->
                "Left out " + Counts.text(warning.count(0), "line") + " of more than " + Bytes.text(warning.count(1))
                        + ". Any GC message there is missing.";
            case LOG_ENDS_IN_COLLECTION ->
                warning.counts().isEmpty()
                        ? "The log ends in the middle of a collection. What came before that was read."
                        : "The log ends in the middle of GC(" + warning.count(0) + "), which is left out.";
            case LOG_MESSAGES_DROPPED ->
                "The JVM dropped " + Counts.text(warning.count(0), "log message")
                        + " because of -Xlog:async, so pauses and pictures may be missing. Give it a larger -XX:AsyncLogBufferSize.";
            case LOG_WITHOUT_PAUSES ->
                "This log has collections but not their pauses, whose number and length are unknown. Log with -Xlog:gc*.";
            case LOG_WITHOUT_COLLECTIONS ->
                "This is a GC log with no collections yet. Open it again when the JVM has collected.";
            case LOG_OF_STOPS_ONLY ->
                "This log has safepoint stop times but no collections. To log collections, add gc* to -Xlog.";
            case LOG_WITHOUT_CLOCK ->
                "The log has no timestamps, so the timeline counts only pause time. Add the decorator 'uptime'.";
            case NMT_CUT_SHORT -> "A Native Memory Tracking output is cut short, so its categories are left out.";
            case LOG_OF_SEVERAL_RUNS -> "This log holds " + warning.count(0) + SHOWN_IN_TURN;
            case LOG_REPLICAS_WAIT ->
                "This log interleaves several processes. While it is being written only the first is shown. The others appear when the log ends or you stop following it.";
            case LOG_OF_MIXED_PROCESSES ->
                "GC ids repeat " + Counts.text(warning.count(0), "time")
                        + ", so the log has duplicate lines, or mixes several JVMs that cannot be told apart. Its figures and findings cannot be trusted. Add the decorator 'pid', or give each JVM a file of its own.";
            case LOG_LINES_NOT_UNDERSTOOD ->
                "Skipped what looks like a pause but cannot be parsed, at " + lines(warning) + ".";
            case OLD_LOG_OF_STOPS_ONLY ->
                "This log has safepoint stop times but no collections. To log collections, add -XX:+PrintGCDetails.";
            case OLD_LOG_WITHOUT_CLOCK ->
                "The log has no timestamps, so the timeline counts only pause time. Add -XX:+PrintGCTimeStamps.";
            case DUMP_READ_IN_PART ->
                "The dump is incomplete. It has " + Counts.text(warning.count(0), "object")
                        + ", and retained sizes and reachability are uncertain.";
            case DUMP_ARRAYS_TRUNCATED ->
                "The JVM truncated " + Counts.text(warning.count(0), "array")
                        + " to 4 GB, the limit of an HPROF record."
                        + " The size shown is an estimate, and the last elements are missing.";
            case JSON_LINE_FAULTY -> "Line " + warning.count(0) + " " + warning.name(0) + ", and is left out.";
            case JSON_LINES_FAULTY -> "Skipped " + Counts.text(warning.count(0), "more line") + " with errors.";
            case JSON_LIST_TOO_LONG ->
                "Line " + warning.count(0) + " has more than the " + Counts.text(warning.count(1)) + " items in \""
                        + warning.name(0) + "\" that heapspy reads. Figures from such a list are incomplete.";
            case JSON_EVENTS_PAST_LIMIT ->
                "The lines name more than the " + Counts.text(warning.count(0))
                        + " kinds of event that heapspy supports. \"" + warning.name(0)
                        + "\" and later ones count as \"Other\".";
            case JSON_FIELD_UNKNOWN ->
                "Line " + warning.count(0) + " has \"" + warning.name(0) + "\" in " + warning.name(1)
                        + ". heapspy does not know that field, and skips it.";
            case JSON_VALUES_CAPPED ->
                "From line " + warning.count(0) + " on, the stream " + warning.name(0)
                        + " has values that need more than 32 bits. Their tiles show the nearest 32-bit value. Use a larger unit.";
            case OBJECTS_PAST_LIMIT ->
                "From #" + warning.count(0) + " on, objects are left out where a safepoint has more than "
                        + Counts.text(Limits.RUNTIME_OBJECTS, "object") + ", "
                        + Counts.text(Limits.RUNTIME_POINTERS, "pointer") + " or "
                        + Counts.text(Limits.RUNTIME_ROOTS, "root") + ", or the run more than "
                        + Counts.text(Limits.RUNTIME_NAMES, "name") + ". Those safepoints are not verified.";
            case JSON_PAUSES_UNLISTED ->
                "The length of each pause is unknown in " + Counts.text(warning.count(0), "collection")
                        + ", so pause counts, percentiles and charts leave those collections out. Export the source again, or give \"eachPause\".";
            case JFR_UNFINISHED ->
                "The JVM never finished this flight recording: it was killed, or is still running. Its last events are missing.";
            case JFR_WITHOUT_COLLECTIONS ->
                "This flight recording has no collections yet, or was made with the GC events off.";
            case JFR_OF_SEVERAL_RUNS -> "This file holds the flight recordings of " + warning.count(0) + SHOWN_IN_TURN;
            case VERBOSE_GC_REPORTS_DAMAGED ->
                warning.count(0) + " of the log's heap reports have missing or malformed figures, and are left out.";
            case VERBOSE_GC_TAGS_TOO_LONG ->
                "Left out " + Counts.text(warning.count(0), "tag") + " of more than " + Counts.text(warning.count(1))
                        + " characters, so a pause or its figures may be missing.";
            case VERBOSE_GC_WITHOUT_COLLECTIONS ->
                "This is a -verbose:gc log with no collections yet, or with only Metronome's heartbeats.";
            case TRACE_BUFFERS_DAMAGED ->
                warning.count(0) + " of the trace's " + warning.count(1)
                        + " buffers have invalid offsets, and are left out.";
            case TRACE_BUFFERS_DROPPED ->
                "The VM lost " + Counts.text(warning.count(0), "buffer") + ", in "
                        + Counts.text(warning.count(1), "gap") + ", because it traced faster than it could write.";
            case TRACE_WITHOUT_COLLECTIONS ->
                "This trace has no GC entries, so only its log is shown, with no heap. For GC entries, run with -Xtrace:none,maximal={j9mm{gclogger},j9mm{resize}},output=gc.trc.";
            case TRACE_WITHOUT_TEMPLATES ->
                "No templates were found, so the log shows ids and hex. Name the VM's lib folder with --dat, or put its .dat files beside the trace.";
            case TRACE_TEMPLATES_INCOMPLETE ->
                "There is no template for " + Counts.text(warning.count(0), "entry", "entries")
                        + ", shown as id and hex. The templates may be from another VM.";
            case TRACE_WITHOUT_CLOCK -> "This trace's timestamps give only the order of entries, not their times.";
            case TUNING_FORK_CHUNKS_DAMAGED ->
                "In " + warning.count(0)
                        + " of the trace's chunks an event has an undefined type or an invalid length. The events after it in that chunk are lost.";
            case TUNING_FORK_UNFINISHED ->
                "The trace is incomplete: the VM did not end cleanly, or the file is partial. Each thread's last events are lost, so the later figures are partial.";
            case TUNING_FORK_WITHOUT_HEAP ->
                "This TuningFork trace has no MMTk events, so only its log is shown, with no heap.";
            case RECORDING_RECORD_DAMAGED -> damagedRecord(warning);
            case RECORDING_PARTS_DAMAGED ->
                "The recording is damaged in places. Those parts cannot be shown, and the charts skip them. 'heapspy info' lists them.";
            case RECORDED_LOSS, RECORDED_NOTE ->
                warning.names().isEmpty()
                        ? "A newer heapspy recorded a warning that this version does not know."
                        : warning.name(0);
            case SERVER_STALLED ->
                warning.name(0) + " has stalled in the middle of a safepoint. heapspy is still waiting for the rest.";
            case SERVER_ENDED_WITHOUT_SHUTDOWN ->
                warning.name(0) + " ended the connection " + after(warning.count(0))
                        + " with no shutdown. Its VM has exited or died, and its last safepoints may be missing.";
            case RAN_WHILE_SUSPENDED ->
                warning.name(0)
                        + " kept running while heapspy was suspended, and the safepoints of that time are missing.";
            case COLLECTIONS_FILTERED_OUT ->
                "Some collections are missing: the event filters left out more than " + Counts.text(warning.count(0))
                        + " of their safepoints in a row.";
            case JVM_LOG_WITHOUT_ROOM ->
                "There is no disk space for the JVM's log in " + warning.name(0)
                        + ", so collections may be missing. Free some space there.";
            case JVM_LOG_TOO_FAST ->
                "The JVM logged 256 MB more than heapspy could read, so collections may be missing.";
            case JVM_LOG_OUTPUTS_LEFT ->
                "The JVM is still running, but heapspy may have failed to remove the log outputs that it added: "
                        + warning.name(0) + ".";
            case CLASS_COUNT_FAILED -> "The JVM's objects could not be counted: " + warning.name(0) + ".";
            case MEMORY_UNREADABLE ->
                "heapspy is reading this JVM's log instead of its memory: " + warning.name(0) + ".";
            case HEAP_WALKED_IN_PART ->
                "Part of the heap could not be read as objects, so retained sizes and reachability are uncertain. A heap dump has every object.";
            case CANNOT_PAUSE, SOURCE_FAILED -> warning.name(0);
            case UNEXPECTED_ERROR -> "Reading stopped at an unexpected error, so the rest is missing.";
            case READING_INTERRUPTED -> "Reading was interrupted before the end of the file.";
            case SAVED_WHILE_READING -> "This was saved while its file was still being read, so the end is missing.";
            case TIMELINE_DISK_FULL -> "The oldest safepoints are being dropped. " + warning.name(0);
            case TIMELINE_PAST_LIMIT ->
                "This run has exceeded "
                        + (warning.counts().isEmpty() ? "its disk budget" : Counts.text(warning.count(0), "safepoint"))
                        + ", so its oldest safepoints are being dropped. A recording keeps them all.";
            case TIMELINE_STALLS_PAST_LIMIT ->
                "This run has exceeded " + Counts.text(warning.count(0), "stall")
                        + ", so its oldest stalls are being dropped. A recording keeps them all.";
            case TIMELINE_UNREADABLE ->
                "Part of the run cannot be read (" + warning.name(0) + "), and is left out of the " + warning.name(1)
                        + ".";
            case LOG_TAB_FULL ->
                "The Log tab holds the first " + Counts.text(warning.count(0))
                        + " entries. 'heapspy export' writes them all.";
            case RECORDING_NOT_STARTED -> "Cannot record to " + warning.name(0) + ": " + warning.name(1) + ".";
            case RECORDING_STOPPED ->
                "Recording to " + warning.name(0) + " has stopped: " + warning.name(1)
                        + ". What was written still opens.";
            case TASK_FAILED -> warning.name(0) + " failed: " + warning.name(1) + ".";
        };
    }

    private static String outcome(Warning warning) {
        if (warning.counts().isEmpty()) {
            return "Part of the run may be missing.";
        }
        long read = warning.count(0);
        if (read <= 1) {
            return "What came before that was read.";
        }
        return "The " + Counts.text(read, "complete safepoint") + " before that were read.";
    }

    private static String filesNotRead(Warning warning) {
        List<String> names = warning.names();
        int split = (int) Math.max(0, Math.min(names.size(), warning.count(0)));
        return "Read " + some(names.subList(0, split), warning.count(1)) + ", but not "
                + some(names.subList(split, names.size()), warning.count(2))
                + ". To see another file, open it by itself.";
    }

    private static String lines(Warning warning) {
        return some(
                IntStream.range(1, warning.counts().size())
                        .mapToObj(at -> "line " + warning.count(at)
                                + (warning.name(at - 1).isEmpty() ? "" : " of " + warning.name(at - 1)))
                        .toList(),
                warning.count(0));
    }

    private static String some(List<String> names, long all) {
        return String.join(", ", names)
                + (all > names.size() ? " and " + Counts.text(all - names.size()) + " more" : "");
    }

    private static String damagedRecord(Warning warning) {
        String from = warning.count(1) < 0 ? "from the start" : "after #" + warning.count(1);
        String until = warning.count(2) < 0 ? "to the end" : "until #" + warning.count(2);
        return "The recording is damaged in the record at byte " + warning.count(0) + ". Any safepoints " + from + " "
                + until + " are left out.";
    }

    private static String after(long safepoints) {
        return safepoints == 0 ? "before the first safepoint" : "after safepoint " + (safepoints - 1);
    }
}
