package org.heapspy.file;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.heapspy.capture.CaptureReader;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.recording.NewerFormatException;
import org.heapspy.recording.RecordingReader;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.trace.TraceReader;
import org.heapspy.wire.Opening;
import org.jspecify.annotations.Nullable;

/** A file as a source. Once the heap has been described, damage ends the run with a warning and not with an error. */
public final class FileSource implements Source {
    private static final int HEAD_BYTES = 16;

    private final Path path;
    private volatile boolean closed;

    public FileSource(Path path) {
        this.path = path;
    }

    @Override
    public void run(Sink sink) throws SourceException {
        if (!Files.exists(path) || Files.isDirectory(path)) {
            throw new SourceException(path + (Files.exists(path) ? " is a folder, not a file." : " does not exist.")
                    + " A source is a file, HOST:PORT or sim:COLLECTOR.");
        }
        var tally = new Tally(sink);
        try (var file = new FileInputStream(path.toFile());
                InputStream in = Unpacking.unpacked(file)) {
            tally.watch(file.getChannel(), Files.isRegularFile(path) ? Files.size(path) : 0);
            read(in, tally);
        } catch (CancellationException ignored) {
            // Closing is how a reader is told to stop.
        } catch (NewerFormatException e) {
            throw new SourceException(path + " " + e.getMessage(), e);
        } catch (FileNotFoundException e) {
            throw new SourceException(path + " cannot be opened. Check its permissions.", e);
        } catch (IOException e) {
            String fault = e instanceof EOFException ? " is cut short" : " is damaged (" + e.getMessage() + ")";
            if (!tally.begun) {
                throw new SourceException(
                        path + fault + " before the description of its heap ends, so there is nothing to show.", e);
            }
            sink.warning(Warning.loss(path.getFileName() + fault + ". The " + tally.frames
                    + " complete safepoints before that were read."));
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory(path.toString(), e);
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private void read(InputStream in, Sink sink) throws IOException, SourceException {
        byte[] head = Unpacking.peek(in, HEAD_BYTES);
        if (RecordingReader.recognises(head)) {
            RecordingReader.read(in, sink);
        } else if (Opening.startsCapture(head)) {
            CaptureReader.read(in, sink);
        } else if (TraceReader.recognises(head)) {
            TraceReader.read(in, sink);
        } else {
            throw new SourceException(
                    path + (head.length == 0 ? " is empty." : " is not in a format that heapspy reads.")
                            + " It reads .heapspy recordings, GCspy traces and .wire captures.");
        }
    }

    private final class Tally extends ForwardingSink {
        private @Nullable FileChannel file;
        private long size;
        private boolean begun;
        private long frames;

        Tally(Sink sink) {
            super(sink);
        }

        void watch(FileChannel channel, long bytes) {
            file = channel;
            size = bytes;
        }

        @Override
        public void begin(Run run) {
            begun = true;
            super.begin(run);
        }

        @Override
        public void frame(Frame frame) {
            stopIfClosed();
            frames++;
            super.frame(frame);
            stopIfClosed();
            try {
                if (file != null && size > 0) {
                    progress((double) file.position() / size);
                }
            } catch (IOException unknown) {
                size = 0;
            }
        }

        private void stopIfClosed() {
            if (closed) {
                throw new CancellationException();
            }
        }
    }
}
