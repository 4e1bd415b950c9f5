package org.heapspy.netbeans;

import java.io.IOException;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;

/** The payload of one type of snapshot. */
interface Profile {
    String FORMAT = "netbeans-snapshot";
    int DEEPEST_TREE = 50_000;

    /** If the file is truncated, keeps the records that were complete. */
    void read(Payload in) throws IOException;

    boolean isEmpty();

    void emit(ProfilingSession session, boolean whole, Sink sink);

    static void checkDepth(int depth) throws UnsupportedInputException {
        if (depth > DEEPEST_TREE) {
            throw new UnsupportedInputException(
                    "has a call tree that is more than 50,000 calls deep, which is more than heapspy reads.");
        }
    }
}
