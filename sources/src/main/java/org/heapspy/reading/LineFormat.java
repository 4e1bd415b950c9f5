package org.heapspy.reading;

/** Reads lines of text that may turn out to be of another format. */
public interface LineFormat {
    void line(String line);

    /** Nothing reaches the sink before this is true. */
    boolean isRecognised();

    /** Whether a line, which has yet to be given, is of a VM that started after the one that is being read. */
    default boolean isOfAnotherProcess(String line) {
        return false;
    }

    /** The input is live, and what has been held back to learn from later lines is to be passed on now. */
    default void stopLookingAhead() {}

    /** Passes on what was held back. It is called only once the format has been recognised, if only in an earlier process's lines. */
    void finish();
}
