package org.heapspy.reading;

import java.util.Optional;

/** Looks through one file for a format of log: is it such a log, and where in its run does it lie? */
public interface LogSurvey {
    void line(String line);

    /** Whether the lines so far are such a log. */
    boolean isLog();

    /** It is called once all the lines of a log have been given. */
    LogExtent extent();

    /** Why the lines are a log that cannot be read, if they are. */
    default Optional<UnsupportedInputException> refusal() {
        return Optional.empty();
    }
}
