package org.heapspy.reading;

/** Reads lines of text that may turn out to be of another format. */
public interface LineFormat {
    void line(String line);

    /** Nothing reaches the sink before this is true. */
    boolean isRecognised();

    /** The input is live, and what has been held back to learn from later lines is to be passed on now. */
    default void stopLookingAhead() {}

    /** Passes on what was held back. It is called only once the format has been recognised. */
    void finish();
}
