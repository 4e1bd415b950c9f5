package org.heapspy.source;

import java.io.IOException;
import java.nio.file.Path;

/** Asks a running VM to dump its heap. */
public interface HeapDumper {
    /** Blocks until the dump is complete. On failure, an existing file is kept and the message gives the cause. */
    void dump(Path file) throws IOException;
}
