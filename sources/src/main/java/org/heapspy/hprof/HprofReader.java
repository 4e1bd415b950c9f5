package org.heapspy.hprof;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.compose.AddressTiles;
import org.heapspy.compose.MainClasses;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.reading.UntilFault;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.storage.MappedArrays;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Reads a heap dump. */
public final class HprofReader {
    private static final byte[] MAGIC = "JAVA PROFILE 1.0".getBytes(StandardCharsets.US_ASCII);
    private static final double SHARE_OF_SURVEY = 0.3;

    private HprofReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, MAGIC);
    }

    /** {@code between} is called often, and may stop it by throwing. */
    public static void read(InputStream in, Path path, Sink sink, Runnable between) throws IOException {
        if (isPlain(path)) {
            // The graph asks for its length for as long as it lives, and the channel's cleaner then closes it.
            read(DumpFile.map(FileChannel.open(path), false), null, sink, between);
            return;
        }
        try (FileChannel channel = TemporaryFolder.openFile(".hprof")) {
            Optional<IOException> fault = copy(in, channel, between);
            read(DumpFile.map(channel, true), fault.orElse(null), sink, between);
        }
    }

    /** {@code fault} is what cut the file short, if anything did. */
    static void read(DumpFile file, @Nullable IOException fault, Sink sink, Runnable between) throws IOException {
        DoubleConsumer progress = share -> {
            between.run();
            sink.progress(share);
        };
        DumpGraph graph;
        try {
            graph = file.whileUnchanged(() -> graphOf(file, fault, progress));
            emit(graph, file, sink);
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof TemporaryFolderException full ? full : new IOException(e.getMessage(), e);
        }
        if (graph.fault().isPresent()) {
            throw graph.fault().get();
        }
    }

    private static DumpGraph graphOf(DumpFile file, @Nullable IOException fault, DoubleConsumer progress)
            throws IOException {
        var arrays = new MappedArrays();
        var survey = new DumpSurvey(file, arrays, share -> progress.accept(SHARE_OF_SURVEY * share));
        Optional.ofNullable(fault).ifPresent(survey::note);
        if (survey.addresses.size() == 0) {
            throw survey.fault().orElseGet(() -> new UnsupportedInputException("is a heap dump with no objects."));
        }
        return new DumpGraph(survey, arrays, share -> progress.accept(SHARE_OF_SURVEY + (1 - SHARE_OF_SURVEY) * share));
    }

    private static boolean isPlain(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream raw = Files.newInputStream(path)) {
            return Arrays.equals(raw.readNBytes(MAGIC.length), MAGIC);
        }
    }

    /** Gives what cut the copy short. */
    private static Optional<IOException> copy(InputStream in, FileChannel to, Runnable between) throws IOException {
        var whole = new UntilFault(in);
        OutputStream out = Channels.newOutputStream(to);
        byte[] block = new byte[1 << 20];
        for (int count; (count = whole.readNBytes(block, 0, block.length)) > 0; between.run()) {
            try {
                out.write(block, 0, count);
            } catch (IOException e) {
                throw new TemporaryFolderException(e);
            }
        }
        return whole.fault();
    }

    private static void emit(DumpGraph graph, DumpFile file, Sink sink) {
        var classes = new MainClasses(graph);
        Space space = AddressTiles.spaceOf(
                graph,
                classes,
                "By address, with long gaps closed up. A dump does not give the heap's bounds or spaces.");
        long taken = file.takenMillis;
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Taken", Instant.ofEpochMilli(taken).toString());
        facts.put("Objects", Counts.text(graph.size()));
        facts.put("Headers", graph.layout.header() + " bytes, inferred");
        facts.put("References", graph.layout.reference() + " bytes, inferred");
        RunTraits traits = RunTraits.of(RunTraits.Origin.SNAPSHOT)
                .openingWith(AddressTiles.OPENING_VIEW)
                .startedAt(Math.max(Readings.UNKNOWN, taken));
        sink.begin(new Run("hprof", "Heap dump", "", List.of("Heap dump"), List.of(space.layout()), facts, traits));
        if (!graph.isWhole()) {
            sink.warning(Warning.of(Warning.Kind.DUMP_READ_IN_PART).counting(graph.size()));
        }
        sink.report(new Report.Classes("Heap dump", "Sizes are as in the heap.", !graph.isWhole(), classes.rows()));
        sink.frame(new Frame(new Safepoint(0, 0, 0, 0, 0), new long[] {1}, List.of(space)).withObjects(graph));
    }
}
