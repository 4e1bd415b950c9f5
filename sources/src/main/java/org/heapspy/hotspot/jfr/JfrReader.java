package org.heapspy.hotspot.jfr;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.heapspy.compose.Chronicle;
import org.heapspy.reading.Binary;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** Reads a flight recording. Its events are in no order, so the frames come when all of it has been read. */
public final class JfrReader {
    private JfrReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, Chunks.MAGIC);
    }

    /** {@code between} is called often, and may stop the reading by throwing. */
    public static void read(InputStream in, Sink sink, Runnable between) throws IOException {
        var found = new Gleanings();
        IOException fault = null;
        int chunks = 0;
        Path chunk = Files.createTempFile("heapspy-", ".jfr");
        chunk.toFile().deleteOnExit();
        try {
            for (; Chunks.copyNext(in, chunk); chunks++) {
                between.run();
                glean(chunk, found);
            }
        } catch (IOException e) {
            fault = e;
        } finally {
            Files.deleteIfExists(chunk);
        }
        if (fault == null || chunks > 0) {
            var chronicle = new Chronicle(sink);
            new Retelling(found, chronicle).tell();
            found.classes.reports().forEach(sink::report);
            if (chronicle.frames() == 0 && fault == null) {
                sink.warning(new Warning(
                        Warning.Kind.NO_COLLECTIONS,
                        "This flight recording has no collections yet, or was made with the GC events off."));
            }
        }
        if (fault != null) {
            throw fault;
        }
    }

    private static void glean(Path chunk, Gleanings found) throws IOException {
        try (var events = new RecordingFile(chunk)) {
            while (events.hasMoreEvents()) {
                found.add(events.readEvent());
            }
        } catch (RuntimeException | InternalError | StackOverflowError | OutOfMemoryError e) {
            // The JDK's reader trusts the lengths and the references within a chunk.
            throw new GarbledException("a chunk that the JDK cannot read, or that needs more memory");
        }
    }
}
