package org.heapspy.reading;

import java.io.IOException;

/** A file that is of a known kind and cannot be shown. The message follows the file's name. */
public final class UnsupportedInputException extends IOException {
    private static final long serialVersionUID = 1;

    public UnsupportedInputException(String message) {
        super(message);
    }
}
