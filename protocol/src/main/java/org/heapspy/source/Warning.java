package org.heapspy.source;

/** Something that the user should know about a source that could still be read. */
public record Warning(Kind kind, String text) {
    /** What went wrong. Whether a run is complete follows from this alone. */
    public enum Kind {
        /** The input ends in the middle of something. */
        CUT_SHORT(true),
        DAMAGED(true),
        /** Whatever wrote the input never marked its end, so more may have happened. */
        UNFINISHED(true),
        /** The VM could not write all that it had to say. */
        DROPPED_BY_VM(true),
        /** Files that belong to the input are absent, or were not read. */
        FILES_MISSING(true),
        /** One of heapspy's own limits was reached. */
        LIMIT_REACHED(true),
        TEMPORARY_FOLDER(true),
        SOURCE_FAILED(true),
        /** The user stopped or suspended heapspy while there was more to read. */
        INTERRUPTED(true),
        CLASS_COUNT_FAILED(true),
        /** Lines that look like pauses could not be read. */
        LINES_NOT_UNDERSTOOD(true),
        /** A loss in a recording of format version 1, which keeps no kinds. */
        RECORDED_LOSS(true),

        NO_COLLECTIONS(false),
        PAUSES_NOT_LOGGED(false),
        NO_CLOCK(false),
        NO_TEMPLATES(false),
        SEVERAL_RUNS(false),
        /** Files beside the input hold another heap, or another view of this one. */
        OTHER_FILES(false),
        SERVER_STALLED(false),
        CANNOT_PAUSE(false),
        LOG_OUTPUTS_LEFT(false),
        /** A save, a copy or a search failed. The run itself has lost nothing. */
        TASK_FAILED(false),
        /** Any other warning in a recording of format version 1. */
        RECORDED_NOTE(false);

        private final boolean losesData;

        Kind(boolean losesData) {
            this.losesData = losesData;
        }
    }

    public boolean dataLost() {
        return kind.losesData;
    }
}
