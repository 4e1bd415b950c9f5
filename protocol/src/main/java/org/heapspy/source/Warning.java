package org.heapspy.source;

import java.util.List;
import java.util.stream.LongStream;
import org.heapspy.model.Secrets;

/** A problem with a source that could still be read. The client turns it into a message for the user. */
public record Warning(Kind kind, List<String> names, List<Long> counts) {
    private enum Data {
        LOST,
        WHOLE
    }

    /**
     * What went wrong. The kind alone determines whether data was lost. Each constant's comment describes the warning's
     * {@code names} and {@code counts}. Recordings store a kind by its name, so none may be renamed.
     */
    public enum Kind {
        /** Names: the file. Counts: the safepoints read, if the file was read in order. */
        FILE_CUT_SHORT(Data.LOST),
        /** Names: the file and the damage. Counts: the safepoints read, if the file was read in order. */
        FILE_DAMAGED(Data.LOST),
        /** Names: the file and the limit. Counts: the safepoints read, if the file was read in order. */
        FILE_PAST_LIMIT(Data.LOST),
        /** Names: the file. */
        FILE_UNREADABLE(Data.LOST),
        /** Names: the file, and the problem with the temporary folder. */
        FILE_NOT_COPIED(Data.LOST),
        /** Names: the file, its format, and advice for the user. */
        FILE_OF_OTHER_FORMAT(Data.LOST),
        /** Names: the file. */
        FILE_NOT_RECOGNISED(Data.LOST),
        /** Names: the files before and after the gap. Counts: the last id before the gap, if there are ids. */
        ROTATED_FILE_MISSING(Data.LOST),
        /** Names: the file next to which others may be missing. */
        ROTATED_WHILE_READING(Data.LOST),
        /**
         * Names: some of the files read, then some of those not read. Counts: how many of the names are of files read,
         * the total of files read, and the total of files not read.
         */
        FILES_NOT_READ(Data.LOST),
        /** As for {@link #FILES_NOT_READ}, but the files not read hold another view of the same heap. */
        FILES_BESIDE_LOG(Data.WHOLE),
        /** Counts: the damaged lines. */
        DOCKER_LINES_DAMAGED(Data.LOST),
        /** Counts: the lines dropped, and the limit in bytes. */
        LINES_TOO_LONG(Data.LOST),
        /** Counts: the GC id, if there is one. */
        LOG_ENDS_IN_COLLECTION(Data.LOST),
        /** Counts: the dropped messages. */
        LOG_MESSAGES_DROPPED(Data.LOST),
        LOG_WITHOUT_PAUSES(Data.WHOLE),
        LOG_WITHOUT_COLLECTIONS(Data.WHOLE),
        LOG_OF_STOPS_ONLY(Data.WHOLE),
        LOG_WITHOUT_CLOCK(Data.WHOLE),
        /** Counts: the runs. */
        LOG_OF_SEVERAL_RUNS(Data.WHOLE),
        NMT_CUT_SHORT(Data.LOST),
        LOG_REPLICAS_WAIT(Data.WHOLE),
        /** Counts: the collections that repeat an earlier id. */
        LOG_OF_MIXED_PROCESSES(Data.LOST),
        /** Names: the file of each listed line. Counts: the total of lines, then each listed line's number. */
        LOG_LINES_NOT_UNDERSTOOD(Data.LOST),
        /** This kind and the next are for logs of JDK 8 or older. */
        OLD_LOG_OF_STOPS_ONLY(Data.WHOLE),
        OLD_LOG_WITHOUT_CLOCK(Data.WHOLE),
        /** Counts: the objects that were read. */
        DUMP_READ_IN_PART(Data.LOST),
        /** Counts: the truncated arrays. */
        DUMP_ARRAYS_TRUNCATED(Data.LOST),
        /** Names: the fault. Counts: the line number. */
        JSON_LINE_FAULTY(Data.LOST),
        /** Counts: the faulty lines beyond those reported one by one. */
        JSON_LINES_FAULTY(Data.LOST),
        /** Names: the field. Counts: the first such line's number, and the limit on items. */
        JSON_LIST_TOO_LONG(Data.LOST),
        /** Names: the first event that did not fit. Counts: the limit on events. */
        JSON_EVENTS_PAST_LIMIT(Data.LOST),
        /** Counts: the collections that give only the number and the total time of their pauses. */
        JSON_PAUSES_UNLISTED(Data.WHOLE),
        /** Names: the field, and what it belongs to. Counts: the first such line's number. */
        JSON_FIELD_UNKNOWN(Data.WHOLE),
        /** Names: the stream. Counts: the first such line's number. */
        JSON_VALUES_CAPPED(Data.LOST),
        /** Counts: the index of the first safepoint whose objects were left out. */
        OBJECTS_PAST_LIMIT(Data.LOST),
        JFR_UNFINISHED(Data.LOST),
        JFR_WITHOUT_COLLECTIONS(Data.WHOLE),
        /** Counts: the runs. */
        JFR_OF_SEVERAL_RUNS(Data.WHOLE),
        /** Counts: the damaged reports. */
        VERBOSE_GC_REPORTS_DAMAGED(Data.LOST),
        /** Counts: the tags dropped, and the limit in characters. */
        VERBOSE_GC_TAGS_TOO_LONG(Data.LOST),
        VERBOSE_GC_WITHOUT_COLLECTIONS(Data.WHOLE),
        /** Counts: the damaged buffers, and all buffers. */
        TRACE_BUFFERS_DAMAGED(Data.LOST),
        /** Counts: the dropped buffers, and the gaps that they leave. */
        TRACE_BUFFERS_DROPPED(Data.LOST),
        TRACE_WITHOUT_COLLECTIONS(Data.WHOLE),
        TRACE_WITHOUT_TEMPLATES(Data.WHOLE),
        /** Counts: the entries without a template. */
        TRACE_TEMPLATES_INCOMPLETE(Data.WHOLE),
        TRACE_WITHOUT_CLOCK(Data.WHOLE),
        /** Counts: the damaged chunks. */
        TUNING_FORK_CHUNKS_DAMAGED(Data.LOST),
        TUNING_FORK_UNFINISHED(Data.LOST),
        TUNING_FORK_WITHOUT_HEAP(Data.WHOLE),
        /** Counts: the record's byte offset, and the intact safepoints before and after it, or -1 for none. */
        RECORDING_RECORD_DAMAGED(Data.LOST),
        RECORDING_PARTS_DAMAGED(Data.LOST),
        /** Names: the message, from a recording whose warning has no kind that this release knows. */
        RECORDED_LOSS(Data.LOST),
        /** As for {@link #RECORDED_LOSS}, but no data was lost. */
        RECORDED_NOTE(Data.WHOLE),
        /** Names: the address. */
        SERVER_STALLED(Data.WHOLE),
        /** Names: the address. Counts: the safepoints received. */
        SERVER_ENDED_WITHOUT_SHUTDOWN(Data.LOST),
        /** Names: the address. */
        RAN_WHILE_SUSPENDED(Data.LOST),
        /** Counts: the limit on safepoints that can be skipped in a row. */
        COLLECTIONS_FILTERED_OUT(Data.LOST),
        /** Names: the folder. */
        JVM_LOG_WITHOUT_ROOM(Data.LOST),
        JVM_LOG_TOO_FAST(Data.LOST),
        /** Names: the reason. */
        JVM_LOG_OUTPUTS_LEFT(Data.WHOLE),
        /** Names: the reason. */
        CLASS_COUNT_FAILED(Data.LOST),
        /** Names: the reason. */
        MEMORY_UNREADABLE(Data.WHOLE),
        HEAP_WALKED_IN_PART(Data.LOST),
        /** Names: the reason. */
        CANNOT_PAUSE(Data.WHOLE),
        /** Names: the error's message. */
        SOURCE_FAILED(Data.LOST),
        UNEXPECTED_ERROR(Data.LOST),
        READING_INTERRUPTED(Data.LOST),
        SAVED_WHILE_READING(Data.LOST),
        /** Names: the problem with the temporary folder. */
        TIMELINE_DISK_FULL(Data.LOST),
        /** Counts: the limit on safepoints, or nothing if the disk budget was the limit. */
        TIMELINE_PAST_LIMIT(Data.LOST),
        /** Counts: the limit on stalls. */
        TIMELINE_STALLS_PAST_LIMIT(Data.LOST),
        /** Names: the reason, and the view that lacks the data. */
        TIMELINE_UNREADABLE(Data.LOST),
        /** Counts: the limit on entries. */
        LOG_TAB_FULL(Data.LOST),
        /** Names: the file and the reason. */
        RECORDING_NOT_STARTED(Data.WHOLE),
        /** Names: the file and the reason. */
        RECORDING_STOPPED(Data.WHOLE),
        /** Names: the task and the reason. */
        TASK_FAILED(Data.WHOLE);

        private final Data data;

        Kind(Data data) {
            this.data = data;
        }
    }

    public Warning {
        names = names.stream().map(Secrets::maskText).toList();
        counts = List.copyOf(counts);
    }

    public static Warning of(Kind kind, String... names) {
        return new Warning(kind, List.of(names), List.of());
    }

    public Warning counting(long... newCounts) {
        return new Warning(kind, names, LongStream.of(newCounts).boxed().toList());
    }

    public boolean dataLost() {
        return kind.data == Data.LOST;
    }

    /** Empty if the name is missing, as it may be in a warning from a damaged recording. */
    public String name(int index) {
        return index < names.size() ? names.get(index) : "";
    }

    public long count(int index) {
        return index < counts.size() ? counts.get(index) : 0;
    }
}
