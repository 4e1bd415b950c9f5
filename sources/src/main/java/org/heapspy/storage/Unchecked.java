package org.heapspy.storage;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Wraps I/O errors as unchecked exceptions, since a sink's methods cannot throw {@link IOException}. */
public interface Unchecked {
    void write() throws IOException;

    static void run(Unchecked step) {
        try {
            step.write();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
