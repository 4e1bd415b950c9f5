package org.heapspy.source;

import java.io.IOException;
import java.nio.file.Path;

/** Has a running VM dump its heap. */
public interface HeapDumper {
    /** It waits until the file is whole, and leaves an old one alone if it fails. The message of a failure is its likely cause. */
    void dump(Path file) throws IOException;
}
