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

    /** An unexpected end of file is replaced by a later fault, such as a limit or damage found while unpacking. */
    void note(IOException found) {
        first = first == null || first instanceof EOFException ? found : first;
    }
}
