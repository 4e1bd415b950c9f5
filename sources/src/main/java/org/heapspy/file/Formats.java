package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.heapspy.capture.CaptureReader;
import org.heapspy.hotspot.jfr.JfrReader;
import org.heapspy.hotspot.log.LogReader;
import org.heapspy.recording.RecordingReader;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.trace.TraceReader;
import org.heapspy.wire.Opening;

/** Tells a file's format by its content, and has its reader read it. */
final class Formats {
    private static final int HEAD_BYTES = 16;

    private Formats() {}

    /** {@code between} is called often while a reader has no frames to give, and may stop it by throwing. */
    static void read(Path path, InputStream in, Sink sink, Runnable between) throws IOException, SourceException {
        byte[] head = Unpacking.peek(in, HEAD_BYTES);
        if (head.length == 0) {
            throw new SourceException(path + " is empty.");
        } else if (RecordingReader.recognises(head)) {
            RecordingReader.read(in, sink);
        } else if (Opening.startsCapture(head)) {
            CaptureReader.read(in, sink);
        } else if (TraceReader.recognises(head)) {
            TraceReader.read(in, sink);
        } else if (JfrReader.recognises(head)) {
            JfrReader.read(in, sink, between);
        } else {
            readLog(path, in, sink, between);
        }
    }

    private static void readLog(Path path, InputStream in, Sink sink, Runnable between)
            throws IOException, SourceException {
        LogReader.Verdict verdict = LogReader.read(in, sink, between);
        if (verdict == LogReader.Verdict.BEFORE_JDK_9) {
            throw new SourceException(path + " is a pre-JDK 9 GC log, which heapspy does not read."
                    + "\nRun the program on JDK 11 or later with -Xlog:gc*:file=gc.log.");
        } else if (verdict == LogReader.Verdict.SOMETHING_ELSE) {
            throw new SourceException(
                    path + " is not a GC log in UTF-8, and is not in another format that heapspy reads."
                            + "\nIt also reads .jfr and .heapspy recordings, GCspy traces and .wire captures.");
        }
    }
}
