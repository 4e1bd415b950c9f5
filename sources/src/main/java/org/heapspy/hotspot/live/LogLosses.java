package org.heapspy.hotspot.live;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.source.Warning;

/** Warns once of each way in which lines of a running JVM's log have been lost. */
final class LogLosses {
    private final Set<Warning.Kind> warned = EnumSet.noneOf(Warning.Kind.class);
    private final Consumer<Warning> warnings;

    LogLosses(Consumer<Warning> warnings) {
        this.warnings = warnings;
    }

    void check(LogTail tail, GcLog log) {
        if (tail.isOutOfRoom()) {
            warnOnce(Warning.of(Warning.Kind.JVM_LOG_WITHOUT_ROOM, tail.folder().toString()));
        }
        if (tail.wasOverrun()) {
            warnOnce(Warning.of(Warning.Kind.JVM_LOG_TOO_FAST));
        }
        log.droppedMessages().ifPresent(this::warnOnce);
    }

    private void warnOnce(Warning warning) {
        if (warned.add(warning.kind())) {
            warnings.accept(warning);
        }
    }
}
