package org.heapspy.reading;

import java.util.Optional;

/** Scans one file to see whether it is a log in one format, and where it belongs among the log's rotated files. */
public interface LogSurvey {
    void line(String line);

    /** Whether the lines so far are such a log. */
    boolean isLog();

    /** Call after the last line, and only if {@link #isLog} is true. */
    LogExtent extent();

    /** An error, if the lines are a log that heapspy cannot read. */
    default Optional<UnsupportedInputException> refusal() {
        return Optional.empty();
    }
}
