package org.heapspy.source;

import java.util.List;
import java.util.stream.LongStream;
import org.heapspy.model.Secrets;

/** Something that the user should know about a source that could still be read. The client words it. */
public record Warning(Kind kind, List<String> names, List<Long> counts) {
    private enum Data {
        LOST,
        WHOLE
    }

    /**
     * What went wrong. Whether a run is complete follows from this alone. Each comment lists the names and then the
     * counts. Recordings keep a kind by its name, so none may be renamed.
     */
    public enum Kind {
        /** The file; the safepoints read, if it was read in order. */
        FILE_CUT_SHORT(Data.LOST),
        /** The file and the damage; the safepoints read, if it was read in order. */
        FILE_DAMAGED(Data.LOST),
        /** The file and the limit; the safepoints read, if it was read in order. */
        FILE_PAST_LIMIT(Data.LOST),
        /** The file. */
        FILE_UNREADABLE(Data.LOST),
        /** The file and what is wrong with the temporary folder. */
        FILE_NOT_COPIED(Data.LOST),
        /** The file, what it is, and what to do. */
        FILE_OF_OTHER_FORMAT(Data.LOST),
        /** The file. */
        FILE_NOT_RECOGNISED(Data.LOST),
        /** The files on either side; the last id before the gap, if there are ids. */
        ROTATED_FILE_MISSING(Data.LOST),
        /** The file next to which others may be missing. */
        ROTATED_WHILE_READING(Data.LOST),
        /** Some files read and some not; how many names are of the first, and how many files each side has. */
        FILES_NOT_READ(Data.LOST),
        /** As above, where the others hold another view of the heap. */
        FILES_BESIDE_LOG(Data.WHOLE),
        /** The lines. */
        DOCKER_LINES_DAMAGED(Data.LOST),
        /** The lines, and the most bytes. */
        LINES_TOO_LONG(Data.LOST),
        /** The GC id, if there is one. */
        LOG_ENDS_IN_COLLECTION(Data.LOST),
        /** The messages. */
        LOG_MESSAGES_DROPPED(Data.LOST),
        LOG_WITHOUT_PAUSES(Data.WHOLE),
        LOG_WITHOUT_COLLECTIONS(Data.WHOLE),
        LOG_OF_STOPS_ONLY(Data.WHOLE),
        LOG_WITHOUT_CLOCK(Data.WHOLE),
        /** The runs. */
        LOG_OF_SEVERAL_RUNS(Data.WHOLE),
        NMT_CUT_SHORT(Data.LOST),
        LOG_REPLICAS_WAIT(Data.WHOLE),
        /** The collections whose ids had been used. */
        LOG_OF_MIXED_PROCESSES(Data.LOST),
        /** The file of each line named; all the lines, and the number of each that is named. */
        LOG_LINES_NOT_UNDERSTOOD(Data.LOST),
        /** Of JDK 8 or older, as is the next. */
        OLD_LOG_OF_STOPS_ONLY(Data.WHOLE),
        OLD_LOG_WITHOUT_CLOCK(Data.WHOLE),
        /** The objects that were read. */
        DUMP_READ_IN_PART(Data.LOST),
        /** The arrays. */
        DUMP_ARRAYS_TRUNCATED(Data.LOST),
        /** The cause; the line. */
        JSON_LINE_FAULTY(Data.LOST),
        /** The lines beyond those that were named. */
        JSON_LINES_FAULTY(Data.LOST),
        /** The field; the first such line, and the most items. */
        JSON_LIST_TOO_LONG(Data.LOST),
        /** The first name that has no room; the most events. */
        JSON_EVENTS_PAST_LIMIT(Data.LOST),
        /** The collections that give only the number of their pauses and their sum. */
        JSON_PAUSES_UNLISTED(Data.WHOLE),
        /** The field, and what it is a field of; the first such line. */
        JSON_FIELD_UNKNOWN(Data.WHOLE),
        /** The stream; the first such line. */
        JSON_VALUES_CAPPED(Data.LOST),
        /** The first safepoint whose objects were left out. */
        OBJECTS_PAST_LIMIT(Data.LOST),
        JFR_UNFINISHED(Data.LOST),
        JFR_WITHOUT_COLLECTIONS(Data.WHOLE),
        /** The runs. */
        JFR_OF_SEVERAL_RUNS(Data.WHOLE),
        /** The reports. */
        VERBOSE_GC_REPORTS_DAMAGED(Data.LOST),
        /** The tags, and the most characters. */
        VERBOSE_GC_TAGS_TOO_LONG(Data.LOST),
        VERBOSE_GC_WITHOUT_COLLECTIONS(Data.WHOLE),
        /** The damaged buffers, and all. */
        TRACE_BUFFERS_DAMAGED(Data.LOST),
        /** The buffers and the gaps. */
        TRACE_BUFFERS_DROPPED(Data.LOST),
        TRACE_WITHOUT_COLLECTIONS(Data.WHOLE),
        TRACE_WITHOUT_TEMPLATES(Data.WHOLE),
        /** The entries without one. */
        TRACE_TEMPLATES_INCOMPLETE(Data.WHOLE),
        TRACE_WITHOUT_CLOCK(Data.WHOLE),
        /** The chunks. */
        TUNING_FORK_CHUNKS_DAMAGED(Data.LOST),
        TUNING_FORK_UNFINISHED(Data.LOST),
        TUNING_FORK_WITHOUT_HEAP(Data.WHOLE),
        /** The byte, and the sound safepoints on either side, or -1 for none. */
        RECORDING_RECORD_DAMAGED(Data.LOST),
        RECORDING_PARTS_DAMAGED(Data.LOST),
        /** Its words, from a recording that keeps no kind that this release knows. */
        RECORDED_LOSS(Data.LOST),
        /** As above. */
        RECORDED_NOTE(Data.WHOLE),
        /** The address. */
        SERVER_STALLED(Data.WHOLE),
        /** The address; the safepoints received. */
        SERVER_ENDED_WITHOUT_SHUTDOWN(Data.LOST),
        /** The address. */
        RAN_WHILE_SUSPENDED(Data.LOST),
        /** The most safepoints in a row that can be left out. */
        COLLECTIONS_FILTERED_OUT(Data.LOST),
        /** The folder. */
        JVM_LOG_WITHOUT_ROOM(Data.LOST),
        JVM_LOG_TOO_FAST(Data.LOST),
        /** The reason. */
        JVM_LOG_OUTPUTS_LEFT(Data.WHOLE),
        /** The reason. */
        CLASS_COUNT_FAILED(Data.LOST),
        /** The obstacle. */
        MEMORY_UNREADABLE(Data.WHOLE),
        HEAP_WALKED_IN_PART(Data.LOST),
        /** The obstacle. */
        CANNOT_PAUSE(Data.WHOLE),
        /** The error's message. */
        SOURCE_FAILED(Data.LOST),
        UNEXPECTED_ERROR(Data.LOST),
        READING_INTERRUPTED(Data.LOST),
        SAVED_WHILE_READING(Data.LOST),
        /** What is wrong with the temporary folder. */
        TIMELINE_DISK_FULL(Data.LOST),
        /** The most safepoints, unless the limit was the disk budget. */
        TIMELINE_PAST_LIMIT(Data.LOST),
        /** The most stalls. */
        TIMELINE_STALLS_PAST_LIMIT(Data.LOST),
        /** The reason, and the view that lacks it. */
        TIMELINE_UNREADABLE(Data.LOST),
        /** The most entries. */
        LOG_TAB_FULL(Data.LOST),
        /** The file and the reason. */
        RECORDING_NOT_STARTED(Data.WHOLE),
        /** The file and the reason. */
        RECORDING_STOPPED(Data.WHOLE),
        /** The task and the reason. */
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

    /** A warning from a damaged recording may lack what its kind promises. */
    public String name(int index) {
        return index < names.size() ? names.get(index) : "";
    }

    public long count(int index) {
        return index < counts.size() ? counts.get(index) : 0;
    }
}
