package org.heapspy.storage;

import java.io.IOException;
import java.io.UncheckedIOException;

/** For a sink, whose methods cannot throw what writing does. */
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
