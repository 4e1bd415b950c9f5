package org.heapspy.reading;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;

/** Recognises the messages for a failed allocation, which are mixed into the log if both share one output. */
public final class FailureLines {
    private static final String ERROR = "java.lang.OutOfMemoryError";

    private FailureLines() {}

    public static Optional<AllocationFailure.Kind> kindIn(String line) {
        int error = line.indexOf(ERROR);
        if (error >= 0) {
            return ofError(line.substring(error + ERROR.length()), line.lastIndexOf("Exception in thread", error) >= 0);
        } else if (line.contains("Out Of Memory (") || line.contains("GC time is exceeding GCTimeLimit")) {
            return Optional.of(AllocationFailure.Kind.HEAP);
        } else if (line.contains("Metaspace (") && line.contains(") allocation failed for size")) {
            return Optional.of(AllocationFailure.Kind.METASPACE);
        }
        return Optional.of(AllocationFailure.Kind.GC_LOCKER)
                .filter(kind -> line.contains("Retried waiting for GCLocker too often"));
    }

    /** The error's class name also appears in histograms and class loading logs, where it is no failure. */
    private static Optional<AllocationFailure.Kind> ofError(String rest, boolean uncaught) {
        if (rest.startsWith(": ")) {
            return Optional.of(ofMessage(rest.substring(2)));
        }
        return Optional.of(AllocationFailure.Kind.UNKNOWN).filter(kind -> uncaught || rest.startsWith(" thrown from"));
    }

    public static AllocationFailure.Kind ofMessage(String message) {
        String words = message.toLowerCase(Locale.ROOT);
        if (Stream.of("java heap space", "gc overhead limit").anyMatch(words::startsWith)) {
            return AllocationFailure.Kind.HEAP;
        } else if (Stream.of("metaspace", "compressed class space", "permgen space")
                .anyMatch(words::startsWith)) {
            return AllocationFailure.Kind.METASPACE;
        } else if (words.contains("direct buffer memory")) {
            return AllocationFailure.Kind.DIRECT_BUFFERS;
        }
        return Stream.of("native thread", "unable to allocate", "map failed", "out of swap space")
                        .anyMatch(words::contains)
                ? AllocationFailure.Kind.NATIVE
                : AllocationFailure.Kind.UNKNOWN;
    }
}
