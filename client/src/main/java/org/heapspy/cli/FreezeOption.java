package org.heapspy.cli;

import java.time.Duration;
import org.heapspy.source.HeapCopier;
import picocli.CommandLine.Option;

/** The option of every command that may freeze a JVM. */
final class FreezeOption {
    @Option(
            names = "--max-freeze",
            paramLabel = "TIME",
            converter = TimeArgument.class,
            description = "The longest that a running JVM may stand still for a copy of its heap: 2s unless told.")
    Duration most = HeapCopier.USUAL_MAX_FREEZE;
}
