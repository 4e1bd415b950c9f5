package org.heapspy.reading;

import java.io.IOException;
import org.heapspy.model.Counts;

/**
 * A file that heapspy recognises but cannot show. The message continues a sentence that starts with the file's
 * name.
 */
public final class UnsupportedInputException extends IOException {
    private static final long serialVersionUID = 1;

    public UnsupportedInputException(String message) {
        super(message);
    }

    /** For a file that has more of something than heapspy reads. */
    public static UnsupportedInputException pastLimit(long most, String things) {
        return new UnsupportedInputException(
                "has more than the " + Counts.text(most) + " " + things + " that heapspy reads.");
    }
}
