package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.connection.Address;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.open.SourceSpec;
import org.heapspy.recording.Recording;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that name a command's source and control how it is read. */
final class SourceArguments {
    static final long LIVE_SAFEPOINTS = 100;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SOURCE",
            description = "HOST:PORT, pid:NUMBER, sim:COLLECTOR[,OPTION=VALUE]..., a file, or - for standard input.")
    private @Nullable String source;

    @Option(
            names = "-server",
            arity = "2",
            paramLabel = "HOST PORT",
            hideParamSyntax = true,
            description = "The server to connect to, in GCspy's original syntax.")
    private String @Nullable [] server;

    @Option(
            names = {"--count", "-count"},
            paramLabel = "N",
            description = "Stop after N safepoints.")
    private @Nullable Long count;

    @Option(names = "--dat", paramLabel = "DIR", description = "The folder of OpenJ9's trace templates (*.dat).")
    private @Nullable Path templates;

    @Mixin
    final CacheOptions cache = new CacheOptions();

    @Option(names = "--heap", description = "Freeze a running JVM once and read its objects, as if from a heap dump.")
    private boolean heap;

    @Mixin
    private final FreezeOption freeze = new FreezeOption();

    Source open(SourceSpec spec) {
        return heap ? openForObjects(spec) : spec.open(false);
    }

    Source openForObjects(SourceSpec spec) {
        return spec.openForObjects(maxFreeze());
    }

    Duration maxFreeze() {
        return freeze.most;
    }

    boolean isGiven() {
        return source != null || server != null;
    }

    boolean namesServerOnly() {
        return source == null && server != null;
    }

    void useFile(Path file) {
        if (isGiven()) {
            throw usage("Give one source only.");
        }
        source = file.toString();
    }

    /** The source's name, as the user typed it. */
    String typed() {
        return source != null ? source : spec().text();
    }

    SourceSpec spec() {
        if ((source == null) == (server == null)) {
            throw usage("Give one SOURCE: HOST:PORT, pid:NUMBER, sim:COLLECTOR or a file.");
        }
        try {
            return server != null
                    ? new SourceSpec.Server(new Address(server[0], Integer.parseInt(server[1])))
                    : parse(requireNonNull(source));
        } catch (NumberFormatException e) {
            throw usage("-server takes a host and then a port number.");
        } catch (IllegalArgumentException e) {
            throw usage(String.valueOf(e.getMessage()));
        }
    }

    SourceSpec parse(String text) {
        try {
            SourceSpec spec = SourceSpec.parse(text);
            return spec instanceof SourceSpec.File file ? new SourceSpec.File(file.path(), templates) : spec;
        } catch (IllegalArgumentException e) {
            throw usage(String.valueOf(e.getMessage()));
        }
    }

    /** Whether the source's data cannot be read a second time. */
    boolean isUnrepeatable(Source opened) {
        return opened.control().isPresent() || spec() instanceof SourceSpec.StandardInput;
    }

    /** The value of --count, or {@code otherwise} if it is absent. */
    long count(long otherwise) {
        if (count != null && count < 0) {
            throw usage("--count must not be negative.");
        }
        return count == null ? otherwise : count;
    }

    /**
     * How many safepoints to read to reach safepoint {@code at}, or the end if that is null. A live source has no end,
     * so it gets {@link #LIVE_SAFEPOINTS}.
     */
    long countThrough(@Nullable Integer at, Source opened) {
        if (at != null && at < 0) {
            throw usage("--at must not be negative.");
        }
        long byDefault = opened.control().isPresent() ? LIVE_SAFEPOINTS : Long.MAX_VALUE;
        return count(at == null ? byDefault : at + 1L);
    }

    /** The objects of the last frame read. If {@code at} is given, that frame must be safepoint {@code at}. */
    HeapAnalysis objectsOf(AnalysedRun run, @Nullable Integer at) throws SourceException {
        HeapSnapshot heap = requireObjects(at == null ? run.lastFrameWithObjects() : run.lastFrame());
        long last = run.lastFrame().orElseThrow().safepoint().index();
        if (at != null && last != at) {
            throw usage(spec().title() + " has the safepoints up to " + last + ".");
        }
        return run.analysisOf(heap);
    }

    HeapSnapshot requireObjects(Optional<Frame> frame) throws SourceException {
        return frame.map(Frame::objects)
                .orElseThrow(
                        () -> new SourceException(
                                spec().title()
                                        + " has no objects. Objects come from a heap dump, a running JVM, a simulation or a collector that lists them, and from recordings of the last two."));
    }

    /** Refuses an output file that would replace the source. */
    void requireOtherThanSource(Path output) {
        requireOtherThan(spec(), output);
    }

    private void requireOtherThan(SourceSpec spec, Path output) {
        try {
            if (spec instanceof SourceSpec.File file && Files.isSameFile(output, file.path())) {
                throw usage(output + " is the source. Write to another file.");
            }
        } catch (IOException absent) {
            // One of the two does not exist, so they differ.
        }
    }

    /** Refuses also one that would replace a recording, which cannot be made again. */
    void requireReplaceable(Path output) {
        requireReplaceable(output, spec());
    }

    /** For each of several sources. */
    void requireReplaceable(Path output, SourceSpec spec) {
        requireOtherThan(spec, output);
        if (Recording.isOne(output)) {
            throw usage(output + " is a recording. Write to another file.");
        }
    }

    ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
