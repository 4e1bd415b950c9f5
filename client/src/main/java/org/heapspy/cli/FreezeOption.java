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
            description = "The longest that a running JVM may be frozen while its heap is copied. Default: 2s.")
    Duration most = HeapCopier.USUAL_MAX_FREEZE;
}
