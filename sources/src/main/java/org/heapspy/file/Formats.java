package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.heapspy.gcspy.CaptureReader;
import org.heapspy.gcspy.TraceReader;
import org.heapspy.hotspot.jfr.JfrReader;
import org.heapspy.hprof.HprofReader;
import org.heapspy.netbeans.SnapshotReader;
import org.heapspy.openj9.trace.XtraceReader;
import org.heapspy.reading.GrowthLimit;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.recording.RecordingReader;
import org.heapspy.source.Sink;
import org.heapspy.storage.IndexCache;
import org.heapspy.tuningfork.TuningForkReader;
import org.heapspy.wire.Handshake;
import org.jspecify.annotations.Nullable;

/** Detects a file's format from its content, and runs the matching reader. */
final class Formats {
    static final String ALSO_READ =
            "It also reads JSON lines, .jfr, .hprof, .heapspy, .nps and .wire files, and traces of GCspy, OpenJ9 and Jikes RVM.";

    private Formats() {}

    /** Excludes heap dumps, so that a dump among logs is never unpacked. */
    static boolean isBinary(byte[] head) {
        return RecordingReader.recognises(head)
                || Handshake.startsCapture(head)
                || TraceReader.recognises(head)
                || JfrReader.recognises(head)
                || TuningForkReader.recognises(head)
                || XtraceReader.recognises(head)
                || SnapshotReader.recognises(head);
    }

    /** The unpacked content of a file, with the expansion limit that suits its format. */
    static InputStream content(InputStream unpacked, GrowthLimit limit) throws IOException {
        if (HprofReader.recognises(Unpacking.peek(unpacked, ForeignFormat.HEAD_BYTES))) {
            limit.raiseTo(GrowthLimit.Allowance.HEAP_DUMP);
        }
        return Unpacking.buffered(limit.content(unpacked));
    }

    /**
     * Reads the content of a file.
     *
     * @param templates where the message templates of an OpenJ9 trace are, if not beside it
     * @param between is called often while a reader emits no frames, and may cancel the reading by throwing
     * @param moreAtOnce false when a live input has nothing more for now
     */
    static void read(
            Path path,
            @Nullable Path templates,
            InputStream in,
            Sink sink,
            Runnable between,
            BooleanSupplier moreAtOnce)
            throws IOException {
        byte[] head = Unpacking.peek(in, ForeignFormat.HEAD_BYTES);
        Optional<ForeignFormat> foreign = ForeignFormat.ofHead(head);
        if (head.length == 0) {
            throw new UnsupportedInputException("is empty.");
        } else if (foreign.isPresent()) {
            throw foreign.get().refusal();
        } else if (RecordingReader.recognises(head)) {
            RecordingReader.read(in, sink);
        } else if (Handshake.startsCapture(head)) {
            CaptureReader.read(in, sink);
        } else if (TraceReader.recognises(head)) {
            TraceReader.read(in, sink);
        } else if (JfrReader.recognises(head)) {
            JfrReader.read(in, sink, between);
        } else if (TuningForkReader.recognises(head)) {
            TuningForkReader.read(in, sink, between);
        } else if (XtraceReader.recognises(head)) {
            XtraceReader.read(in, path, templates, sink, between);
        } else if (HprofReader.recognises(head)) {
            HprofReader.read(in, path, IndexCache.ofUser(), sink, between);
        } else if (SnapshotReader.recognises(head)) {
            SnapshotReader.read(in, sink);
        } else {
            TextFormats.read(in, sink, between, moreAtOnce);
        }
    }
}
