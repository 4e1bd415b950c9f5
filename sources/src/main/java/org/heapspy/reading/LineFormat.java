package org.heapspy.reading;

/** Reads lines of text that may turn out to be of another format. */
public interface LineFormat {
    void line(String line);

    /** Nothing reaches the sink before this is true. */
    boolean isRecognised();

    /** Whether the next line, not yet passed to {@link #line}, comes from a VM that started after the current one. */
    default boolean isOfAnotherProcess(String line) {
        return false;
    }

    /** For live input: stop holding lines back for lookahead, and pass them on now. */
    default void stopLookingAhead() {}

    /** Passes on what was held back. Called only after the format was recognised, possibly in an earlier process. */
    void finish();
}
