package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first thing that was wrong with a dump. */
final class DumpFault {
    private @Nullable IOException first;

    Optional<IOException> get() {
        return Optional.ofNullable(first);
    }

    /** An early end gives way to its cause, such as a limit or damage that was met in unpacking. */
    void note(IOException found) {
        first = first == null || first instanceof EOFException ? found : first;
    }
}
