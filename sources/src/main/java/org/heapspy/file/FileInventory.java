package org.heapspy.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.hprof.HprofReader;
import org.heapspy.model.Counts;
import org.heapspy.reading.GrowthLimit;
import org.heapspy.reading.LogExtent;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.reading.UntilFault;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Finds the files that heapspy can read in folders and archives, and skips the rest. */
final class FileInventory implements Closeable {
    private static final int MOST_FILES = 100_000;
    private static final int MOST_NESTED_ARCHIVES = 3;
    private static final int HEAD_BYTES = 64;
    private static final Pattern JAVA_ARCHIVE = Pattern.compile("(?i).*\\.[jwe]ar");

    private final ReadProgress progress;
    private final EntrySpool spool = new EntrySpool();
    private final List<SurveyedFile> readable = new ArrayList<>();
    private final Map<String, IOException> faults = new LinkedHashMap<>();
    private final List<StrayFile> strays = new ArrayList<>();
    private final List<String> dumps = new ArrayList<>();
    private final DumpReader dumpReader;
    private @Nullable UnsupportedInputException refusal;
    private int seen;

    interface DumpReader {
        void read(InputStream dump) throws IOException;
    }

    /** Heap dumps are listed but not read, so that a dump among logs is never copied. */
    FileInventory(ReadProgress progress) {
        this(progress, dump -> {});
    }

    FileInventory(ReadProgress progress, DumpReader dumpReader) {
        this.progress = progress;
        this.dumpReader = dumpReader;
    }

    /** The unrecognised files, except those that failed to read. */
    List<StrayFile> strays() {
        return strays;
    }

    List<String> dumps() {
        return dumps;
    }

    List<SurveyedFile> readable() {
        return readable;
    }

    /** Read errors by file name, for archives and for files that failed before their format was known. */
    Map<String, IOException> faults() {
        return faults;
    }

    /** The error for a file whose format was recognised but cannot be opened. */
    Optional<UnsupportedInputException> refusal() {
        if (!dumps.isEmpty()) {
            return Optional.of(new UnsupportedInputException(
                    "holds the heap dump " + dumps.get(0) + ". Open that file directly, even if it is compressed."));
        }
        return Optional.ofNullable(refusal)
                .or(() -> strays.stream()
                        .flatMap(file ->
                                Stream.ofNullable(file.format()).map(format -> format.refusalOfHolder(file.name())))
                        .findFirst());
    }

    void addFolder(Path folder) throws IOException {
        Path root = folder.toRealPath();
        var files = new TreeMap<String, Path>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                    throws UnsupportedInputException {
                if (Files.isRegularFile(file)) {
                    files.put(nameOf(file), file);
                }
                if (files.size() > MOST_FILES) {
                    throw tooManyFiles();
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException fault) {
                faults.put(file.equals(root) ? folder.toString() : nameOf(file), fault);
                return FileVisitResult.CONTINUE;
            }

            private String nameOf(Path file) {
                return root.relativize(file)
                        .toString()
                        .replace(root.getFileSystem().getSeparator(), "/");
            }
        });
        for (Map.Entry<String, Path> file : files.entrySet()) {
            addFile(file.getKey(), file.getValue());
        }
    }

    void addFile(String name, Path path) throws TemporaryFolderException {
        var limit = new GrowthLimit();
        try (InputStream raw = Files.newInputStream(path)) {
            add(InputFile.onDisk(name, path, progress), limit.packed(progress.counted(raw)), limit, 0);
        } catch (IOException e) {
            note(name, e);
        }
    }

    /** Adds the files of the archive that the user named. */
    void addArchive(Path path, ArchiveFormat format, InputStream in, GrowthLimit limit)
            throws TemporaryFolderException {
        try {
            addEntries("", path, format, in, limit, 0);
        } catch (IOException e) {
            note(String.valueOf(path.getFileName()), e);
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    /** {@code depth} is the number of archives around this one. */
    private void addEntries(
            String prefix, Path location, ArchiveFormat format, InputStream in, GrowthLimit limit, int depth)
            throws IOException {
        if (depth == MOST_NESTED_ARCHIVES) {
            throw new UnsupportedInputException(
                    "lies within " + MOST_NESTED_ARCHIVES + " other archives. Unpack it first.");
        }
        var archives = new Archives(limit, (entry, modified, content) -> {
            if (++seen > MOST_FILES) {
                throw tooManyFiles();
            }
            String name = prefix + entry.replaceFirst("^\\./", "").replaceAll("\\p{Cntrl}", "?");
            try {
                add(
                        new InputFile(name, location, false, 0, modified, () -> content),
                        progress.counted(content),
                        limit,
                        depth + 1);
            } catch (IOException e) {
                note(name, e);
            }
        });
        archives.read(format, in, depth == 0 && Files.isRegularFile(location) ? location : null);
    }

    private void add(InputFile file, InputStream stored, GrowthLimit limit, int depth) throws IOException {
        if (JAVA_ARCHIVE.matcher(file.name()).matches()) {
            return;
        }
        InputStream unpacked = Unpacking.layersOff(stored, limit);
        Optional<ArchiveFormat> archive = ArchiveFormat.of(unpacked);
        if (archive.isPresent()) {
            addEntries(file.name() + "/", file.location(), archive.get(), unpacked, limit, depth);
            return;
        }
        byte[] head = Unpacking.peek(unpacked, ForeignFormat.HEAD_BYTES);
        Optional<ForeignFormat> foreign = ForeignFormat.ofHead(head);
        if (foreign.isPresent()) {
            strays.add(new StrayFile(file.name(), false, foreign.get()));
        } else if (HprofReader.recognises(head)) {
            dumps.add(file.name());
            dumpReader.read(Formats.content(unpacked, limit));
        } else if (head.length > 0) {
            survey(file, new UntilFault(unpacked), limit, depth > 0);
        }
    }

    private void survey(InputFile file, UntilFault unpacked, GrowthLimit limit, boolean inArchive) throws IOException {
        InputStream in = Unpacking.buffered(unpacked);
        byte[] head = Unpacking.peek(in, HEAD_BYTES);
        var content = new UntilFault(limit.content(in));
        Supplier<Optional<IOException>> fault = () -> content.fault().or(unpacked::fault);
        InputStream kept = inArchive ? spool.copying(content) : content;
        long start = spool.size();
        Supplier<InputFile> whole =
                () -> inArchive ? spooled(file, start, fault.get().orElse(null)) : file;
        if (Formats.isBinary(head)) {
            long bytes = kept.transferTo(OutputStream.nullOutputStream());
            readable.add(new SurveyedFile.NonText(whole.get(), bytes, head));
            return;
        }
        Optional<StrayFile> stray = Optional.of(new StrayFile(file.name(), false, null));
        if (TextSurvey.isText(in)) {
            var survey = new TextSurvey();
            survey.read(kept);
            Optional<LogExtent> extent = survey.extent();
            if (extent.isPresent()) {
                readable.add(new SurveyedFile.Log(whole.get(), survey.bytes(), extent.get()));
                return;
            }
            spool.discardFrom(start);
            ForeignFormat format = survey.unknown.format().orElse(null);
            refusal = format == null ? survey.refusal().orElse(refusal) : refusal;
            stray = Optional.of(new StrayFile(file.name(), survey.bytes() > 0, format))
                    .filter(text -> !survey.unknown.isJvmLogWithoutCollections() || format != null);
        }
        if (fault.get().isPresent()) {
            faults.put(file.name(), fault.get().get());
        } else {
            stray.ifPresent(strays::add);
        }
    }

    private InputFile spooled(InputFile entry, long start, @Nullable IOException fault) {
        long end = spool.size();
        return entry.withContent(
                end - start, () -> Unpacking.buffered(progress.counted(spool.open(start, end, fault))));
    }

    private void note(String name, IOException fault) throws TemporaryFolderException {
        if (fault instanceof TemporaryFolderException notTheFiles) {
            throw notTheFiles;
        }
        faults.put(name, fault);
    }

    private static UnsupportedInputException tooManyFiles() {
        return new UnsupportedInputException(
                "holds more than " + Counts.text(MOST_FILES, "file") + ". Put the logs in a folder of their own.");
    }
}
