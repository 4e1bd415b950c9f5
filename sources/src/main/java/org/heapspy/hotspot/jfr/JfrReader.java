package org.heapspy.hotspot.jfr;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.jfr.consumer.RecordingFile;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.compose.ProcessSequence;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.wire.GarbledException;

/** Reads a flight recording. Its events are unordered, so frames are emitted only at the end. */
public final class JfrReader {
    private JfrReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, Chunks.MAGIC);
    }

    /** {@code between} is called often, and may stop the reading by throwing. */
    public static void read(InputStream in, Sink sink, Runnable between) throws IOException {
        List<JfrEvents> runs = new ArrayList<>();
        List<Chunks.Header> headers = new ArrayList<>();
        IOException fault = null;
        Path chunk = TemporaryFolder.newFile(".jfr");
        chunk.toFile().deleteOnExit();
        try {
            Set<Long> starts = new HashSet<>();
            for (Chunks.Header next = Chunks.copyNext(in, chunk); next != null; next = Chunks.copyNext(in, chunk)) {
                between.run();
                // Two dumps of one recording share their first chunks.
                if (starts.add(next.start())) {
                    if (headers.isEmpty() || !next.continues(headers.get(headers.size() - 1))) {
                        runs.add(new JfrEvents());
                    }
                    readChunk(chunk, runs.get(runs.size() - 1));
                    headers.add(next);
                }
            }
        } catch (IOException e) {
            fault = e;
        } finally {
            Files.deleteIfExists(chunk);
        }
        if (!headers.isEmpty() && emit(runs, sink) == 0 && fault == null) {
            sink.warning(Warning.of(Warning.Kind.JFR_WITHOUT_COLLECTIONS));
        }
        if (!headers.stream().allMatch(Chunks.Header::finished)) {
            sink.warning(Warning.of(Warning.Kind.JFR_UNFINISHED));
        }
        if (fault != null) {
            throw fault;
        }
    }

    /** Returns the number of frames. */
    private static long emit(List<JfrEvents> runs, Sink sink) {
        var processes = new ProcessSequence(sink);
        long frames = 0;
        runs.sort(Comparator.comparingLong(run -> run.firstNanos));
        for (JfrEvents run : runs) {
            Sink process = processes.next(run.pid > 0 && runs.size() > 1 ? "pid " + run.pid : "");
            var emitter = new FrameEmitter(process);
            new JfrFrameBuilder(run, emitter, Math.min(run.startNanos(), run.firstNanos)).emitAll();
            run.classes.reports().forEach(process::report);
            run.classes.allocations.report(run.collector()).ifPresent(process::report);
            if (emitter.frames() > 0 || !run.oldObjects.isEmpty()) {
                process.report(run.oldObjects.report(run.firstNanos, run.cycles.values(), run.heapEvents));
            }
            frames += emitter.frames();
        }
        processes.finish(Warning.Kind.JFR_OF_SEVERAL_RUNS);
        return frames;
    }

    private static void readChunk(Path chunk, JfrEvents found) throws IOException {
        try (var events = new RecordingFile(chunk)) {
            while (events.hasMoreEvents()) {
                found.add(events.readEvent());
            }
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            // The JDK's reader trusts the lengths and the references within a chunk.
            throw new GarbledException("a chunk that the JDK cannot read");
        } catch (OutOfMemoryError e) {
            throw new UnsupportedInputException(
                    "needs more memory than heapspy has, or has a corrupt length. Give Java more, as in JAVA_OPTS=-Xmx4g.");
        }
    }
}
