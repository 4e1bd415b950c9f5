package org.heapspy.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.heapspy.hprof.HprofReader;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.reading.GrowthLimit;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.IndexCache;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/**
 * A file, a folder or an archive as a source. Once the heap has been described, damage ends the run with a warning
 * and not with an error.
 */
public final class FileSource implements Source {

    /** The path that stands for standard input. */
    public static final Path STANDARD_INPUT = Path.of("-");

    private final Path path;
    private final @Nullable Path templates;
    private final @Nullable GrowthWatch watch;
    private final @Nullable LogFollower follower;
    private volatile boolean closed;

    /** The name of a rotated log, such as {@code gc.log}, stands for all its files. */
    public FileSource(Path path) {
        this(path, null);
    }

    /** {@code templates} is where to look first for the message templates of an OpenJ9 trace. */
    public FileSource(Path path, @Nullable Path templates) {
        this(path, templates, null, null);
    }

    private FileSource(
            Path path, @Nullable Path templates, @Nullable GrowthWatch watch, @Nullable LogFollower follower) {
        this.path = path;
        this.templates = templates;
        this.watch = watch;
        this.follower = follower;
    }

    /** Reads the current content. A log is then watched for changes until the source is closed. */
    public static FileSource watched(Path path, @Nullable Path templates, GrowthWatch watch) {
        return new FileSource(path, templates, watch, null);
    }

    /** Reads a log that has changed, and then whatever is added to it, until the follower is stopped. */
    public static FileSource followed(Path path, LogFollower follower) {
        return new FileSource(path, null, null, follower);
    }

    @Override
    public void run(Sink sink) throws SourceException {
        if (!path.equals(STANDARD_INPUT) && !FileSet.exists(path)) {
            throw absent();
        }
        var output = new CancellableSink(sink);
        try (var inventory = new FileInventory(output.progress)) {
            read(inventory, output);
        } catch (CancellationException ignored) {
            // Closing is how a reader is told to stop.
        } catch (UnsupportedInputException e) {
            if (!output.begun) {
                throw new SourceException(title() + " " + e.getMessage(), e);
            }
            sink.warning(
                    FileFaults.warning(String.valueOf(path.getFileName()), e).counting(0));
        } catch (TemporaryFolderException e) {
            if (!output.begun) {
                throw new SourceException(title() + " cannot be read without a temporary copy. " + e.getMessage(), e);
            }
            sink.warning(Warning.of(
                    Warning.Kind.FILE_NOT_COPIED, String.valueOf(path.getFileName()), String.valueOf(e.getMessage())));
        } catch (NoSuchFileException e) {
            throw absent();
        } catch (FileSystemException e) {
            throw new SourceException(title() + " cannot be opened. Check its permissions.", e);
        } catch (IOException e) {
            if (!output.begun) {
                String fault = e instanceof EOFException
                        ? " is cut short before the description of its heap ends"
                        : " is damaged (" + e.getMessage() + ")";
                throw new SourceException(title() + fault + ", so there is nothing to show.", e);
            }
            sink.warning(
                    FileFaults.warning(String.valueOf(path.getFileName()), e).counting(output.frames));
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory(path.toString(), e);
        }
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(watch).ifPresent(GrowthWatch::close);
    }

    private SourceException absent() {
        return new SourceException(
                title() + " does not exist. A source is a file, a folder, HOST:PORT, pid:NUMBER or sim:COLLECTOR.");
    }

    private void read(FileInventory inventory, CancellableSink output) throws IOException {
        if (path.equals(STANDARD_INPUT)) {
            readFile(output);
            return;
        } else if (Files.isDirectory(path)) {
            inventory.addFolder(path);
            read(selected(inventory, "a folder"), output);
            return;
        }
        Optional<FileSelection> rotated = FileSet.rotatedLog(path, inventory);
        if (rotated.isPresent()) {
            read(rotated.get(), output);
        } else if (!Files.exists(path)) {
            read(selected(inventory, "a set of rotated files"), output);
        } else if (follower != null) {
            follower.follow(path, output, output.progress);
        } else {
            watchFile();
            readFile(output);
        }
    }

    private void watchFile() {
        if (watch == null || !Files.isRegularFile(path) || !FileOpening.isPlainText(path)) {
            return;
        } else if (RotatedNames.baseOf(path).equals(path)) {
            watch.watchLog(path);
        } else {
            watch.watchAlone(path);
        }
    }

    /** Opens the file only once, as it may be a pipe. */
    private void readFile(CancellableSink output) throws IOException {
        var limit = new GrowthLimit();
        output.progress.start(0, 0);
        try (InputStream raw = open(output);
                InputStream in = Unpacking.layersOff(limit.packed(output.progress.counted(raw)), limit);
                var entries = new FileInventory(output.progress)) {
            // Skip archive detection if a pipe has only one short line so far, since detection would block.
            Optional<ArchiveFormat> archive =
                    raw instanceof PipeInput pipe && !pipe.firstBurstHas(ArchiveFormat.HEAD_BYTES)
                            ? Optional.empty()
                            : ArchiveFormat.of(in);
            if (archive.isPresent()) {
                entries.addArchive(path, archive.get(), in, limit);
                if (entries.readable().isEmpty() && entries.dumps().size() == 1 && !(raw instanceof PipeInput)) {
                    readOnlyDump(archive.get(), output);
                } else {
                    read(selected(entries, "an archive"), output);
                }
            } else {
                output.files = raw instanceof PipeInput ? "" : FileSet.noteOn(path);
                output.progress.start(Files.isRegularFile(path) ? Files.size(path) : 0, output.progress.done());
                Formats.read(
                        path,
                        templates,
                        Formats.content(in, limit),
                        output,
                        output.progress::report,
                        () -> !(raw instanceof PipeInput pipe) || pipe.hasMoreAtOnce());
            }
        }
    }

    /** Reads the archive a second time for its heap dump, now that it is known to hold no log. */
    private void readOnlyDump(ArchiveFormat format, CancellableSink output) throws IOException {
        var limit = new GrowthLimit();
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = Unpacking.layersOff(limit.packed(raw), limit);
                var entries = new FileInventory(
                        output.progress,
                        dump -> HprofReader.read(dump, path, IndexCache.ofUser(), output, output.progress::report))) {
            entries.addArchive(path, format, in, limit);
            Optional<IOException> fault = entries.faults().values().stream().findFirst();
            if (fault.isPresent()) {
                throw fault.get();
            }
        }
    }

    private InputStream open(CancellableSink output) throws IOException {
        InputStream in = path.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(path);
        return Files.isRegularFile(path) && !path.equals(STANDARD_INPUT)
                ? in
                : new PipeInput(in, output.progress::report);
    }

    private String title() {
        return path.equals(STANDARD_INPUT) ? "Standard input" : path.toString();
    }

    private static FileSelection selected(FileInventory inventory, String container) throws UnsupportedInputException {
        if (!inventory.readable().isEmpty()) {
            return FileSelection.of(inventory);
        }
        String detail = inventory.faults().entrySet().stream()
                .map(fault -> fault.getKey() + " " + FileFaults.phrase(fault.getValue()))
                .findFirst()
                .orElse(Formats.ALSO_READ);
        throw inventory
                .refusal()
                .orElseGet(() -> new UnsupportedInputException(
                        "is " + container + " with no GC log, and no other file that heapspy reads.\n" + detail));
    }

    private void read(FileSelection selection, CancellableSink output) throws IOException {
        List<InputFile> files = selection.files();
        output.progress.start(files.stream().mapToLong(InputFile::storedBytes).sum(), 0);
        output.files = selection.logs() && files.size() > 1 ? selection.names() : "";
        InputFile last = files.get(files.size() - 1);
        if (selection.logs() && follower != null) {
            selection.warnings().forEach(output::warning);
            follower.follow(files, output, output.progress);
            return;
        } else if (selection.logs() && watch != null && last.isOnDisk()) {
            watch.watchLog(last.location());
        }
        try {
            if (selection.logs()) {
                TextFormats.read(selection.byLog(), output, output.progress::report);
            } else {
                try (InputStream in = Unpacking.buffered(new FileChain(files))) {
                    Formats.read(files.get(0).location(), templates, in, output, output.progress::report, () -> true);
                }
            }
        } finally {
            if (output.begun) {
                selection.warnings().forEach(output::warning);
            }
        }
    }

    private final class CancellableSink extends ForwardingSink {
        private final ReadProgress progress = new ReadProgress(this::check);
        private String files = "";
        private boolean begun;
        private long frames;

        CancellableSink(Sink sink) {
            super(sink);
        }

        @Override
        public void begin(Run run) {
            begun = true;
            if (watch != null && run.traits().origin() != RunTraits.Origin.OTHER) {
                watch.countOverwriting();
            }
            super.begin(files.isEmpty() ? run : run.withFact("Rotated files", files));
        }

        @Override
        public void frame(Frame frame) {
            stopIfClosed();
            frames++;
            super.frame(frame);
            if (!closed) {
                progress.report();
            }
        }

        @Override
        public void report(Report report) {
            // Still report a collection whose last frame arrived just before the source was closed.
            if (!(report instanceof GcCollection)) {
                stopIfClosed();
            }
            super.report(report);
        }

        private void check(double share) {
            stopIfClosed();
            progress(share);
        }

        private void stopIfClosed() {
            if (closed) {
                throw new CancellationException();
            }
        }
    }
}
