package org.heapspy.file;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.heapspy.compose.Refusal;
import org.heapspy.compose.Unpacking;
import org.heapspy.hotspot.log.Rotation;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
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

    /** Whether there is such a file, or a rotated log of that name. */
    public static boolean exists(Path path) {
        return Files.exists(path)
                || (Rotation.baseOf(path).equals(path)
                        && !Rotation.members(path).isEmpty());
    }

    /** The files of the rotated GC log to which this one belongs, oldest first. Empty if it is no such thing. */
    public static List<Path> rotatedWith(Path file) {
        List<Path> members = Files.isDirectory(file) ? List.of() : Rotation.members(file);
        try {
            return members.size() < 2 && Files.exists(file)
                    ? List.of()
                    : Rotation.ordered(members, each -> Unpacking.unpacked(new FileInputStream(each.toFile())));
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    @Override
    public void run(Sink sink) throws SourceException {
        var tally = new Tally(sink);
        try (var files = new FileChain(files(tally))) {
            tally.share = files::share;
            Formats.read(path, templates, new BufferedInputStream(files, BUFFER_BYTES), tally, tally::check);
        } catch (CancellationException ignored) {
            // Closing is how a reader is told to stop.
        } catch (Refusal e) {
            if (!tally.begun) {
                throw new SourceException(path + " " + e.getMessage(), e);
            }
            sink.warning(Warning.loss(path.getFileName() + " " + e.getMessage() + " What came before that was read."));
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
            sink.warning(Warning.loss(path.getFileName()
                    + fault
                    + (tally.frames == 0
                            ? ". What came before that was read."
                            : tally.frames == 1
                                    ? ". The 1 complete safepoint before that was read."
                                    : ". The " + tally.frames + " complete safepoints before that were read.")));
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory(path.toString(), e);
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private List<Path> files(Tally tally) throws SourceException {
        List<Path> members = Files.isDirectory(path) ? List.of() : Rotation.members(path);
        boolean namesSet = Rotation.baseOf(path).equals(path);
        if (namesSet && members.size() > (Files.exists(path) ? 1 : 0)) {
            List<Path> ordered = rotatedWith(path);
            if (!ordered.isEmpty() && (path.toFile().length() == 0 || ordered.contains(path.toAbsolutePath()))) {
                tally.files = ordered.stream()
                        .map(file -> String.valueOf(file.getFileName()))
                        .collect(Collectors.joining(", "));
                return ordered;
            }
        } else if (members.size() > 1) {
            tally.files = path.getFileName() + " alone; open "
                    + Rotation.baseOf(path).getFileName() + " for all " + members.size();
        }
        if (!Files.exists(path) || Files.isDirectory(path)) {
            throw new SourceException(path + (Files.exists(path) ? " is a folder, not a file." : " does not exist.")
                    + " A source is a file, HOST:PORT, pid:NUMBER or sim:COLLECTOR.");
        }
        return List.of(path);
    }

    private final class Tally extends ForwardingSink {
        private DoubleSupplier share = () -> 0;
        private String files = "";
        private boolean begun;
        private long frames;

        Tally(Sink sink) {
            super(sink);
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
