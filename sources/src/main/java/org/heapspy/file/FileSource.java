package org.heapspy.file;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleSupplier;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.reading.Refusal;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** A file as a source. Once the heap has been described, damage ends the run with a warning and not with an error. */
public final class FileSource implements Source {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final @Nullable Path templates;
    private volatile boolean closed;

    /** The name of a rotated log, such as {@code gc.log}, stands for all its files. */
    public FileSource(Path path) {
        this(path, null);
    }

    /** {@code templates} is where to look first for those of an OpenJ9 trace. */
    public FileSource(Path path, @Nullable Path templates) {
        this.path = path;
        this.templates = templates;
    }

    @Override
    public void run(Sink sink) throws SourceException {
        FileSet named = FileSet.named(path);
        var files = new FileChain(named.files());
        var tally = new Tally(sink, files::share, named.account());
        try (files) {
            Formats.read(path, templates, new BufferedInputStream(files, BUFFER_BYTES), tally, tally::check);
        } catch (CancellationException ignored) {
            // Closing is how a reader is told to stop.
        } catch (Refusal e) {
            if (!tally.begun) {
                throw new SourceException(path + " " + e.getMessage(), e);
            }
            sink.warning(new Warning(
                    Warning.Kind.LIMIT_REACHED,
                    path.getFileName() + " " + e.getMessage() + " What came before that was read."));
        } catch (TemporaryFolderException e) {
            if (!tally.begun) {
                throw new SourceException(path + " cannot be read without a temporary copy. " + e.getMessage(), e);
            }
            sink.warning(new Warning(
                    Warning.Kind.TEMPORARY_FOLDER, path.getFileName() + " was read only in part. " + e.getMessage()));
        } catch (FileNotFoundException e) {
            throw new SourceException(path + " cannot be opened. Check its permissions.", e);
        } catch (IOException e) {
            String fault = e instanceof EOFException ? " is cut short" : " is damaged (" + e.getMessage() + ")";
            if (!tally.begun) {
                throw new SourceException(
                        path + fault + (e instanceof EOFException ? " before the description of its heap ends" : "")
                                + ", so there is nothing to show.",
                        e);
            }
            sink.warning(new Warning(
                    e instanceof EOFException ? Warning.Kind.CUT_SHORT : Warning.Kind.DAMAGED,
                    path.getFileName()
                            + fault
                            + (tally.frames == 0
                                    ? ". What came before that was read."
                                    : ". The " + Counts.text(tally.frames, "complete safepoint") + " before that "
                                            + (tally.frames == 1 ? "was" : "were") + " read.")));
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory(path.toString(), e);
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private final class Tally extends ForwardingSink {
        private final DoubleSupplier share;
        private final String files;
        private boolean begun;
        private long frames;

        Tally(Sink sink, DoubleSupplier share, String files) {
            super(sink);
            this.share = share;
            this.files = files;
        }

        @Override
        public void begin(Run run) {
            begun = true;
            super.begin(files.isEmpty() || !run.format().equals("gc-log") ? run : run.withFact("Rotated files", files));
        }

        @Override
        public void frame(Frame frame) {
            stopIfClosed();
            frames++;
            super.frame(frame);
            check();
        }

        @Override
        public void report(Report report) {
            stopIfClosed();
            super.report(report);
        }

        void check() {
            stopIfClosed();
            progress(share.getAsDouble());
        }

        private void stopIfClosed() {
            if (closed) {
                throw new CancellationException();
            }
        }
    }
}
