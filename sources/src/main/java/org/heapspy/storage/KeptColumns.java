package org.heapspy.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.Segments;
import org.jspecify.annotations.Nullable;

/**
 * The cached indexes of one dump. Each is a folder with a file per column and a manifest of checksums. It is written
 * under a unique name and then renamed, so concurrent commands do not conflict. After any cache error, the index is
 * rebuilt.
 */
public final class KeptColumns implements ColumnStore {
    private static final String MANIFEST = "manifest.txt";
    private static final Pattern COLUMN = Pattern.compile("(?m)^([\\w-]+) \\d+ \\d+$");
    private static final Pattern UNFINISHED = Pattern.compile("part-(\\d{1,18})-.*");

    private final ScratchColumns scratch = new ScratchColumns();
    private final IndexCache cache;

    /** Null when caching is off for this dump. */
    private volatile @Nullable Path folder;

    KeptColumns(IndexCache cache, @Nullable Path folder) {
        this.cache = cache;
        this.folder = folder;
        if (folder != null) {
            deleteAbandoned(folder);
        }
    }

    @Override
    public ByteBuffer segment(int bytes) {
        return scratch.segment(bytes);
    }

    @Override
    public <E extends Exception> Columns index(String name, Indexer<E> indexer) throws E {
        Path own = folder;
        if (own == null) {
            return scratch.index(name, indexer);
        }
        Optional<Columns> kept = read(own.resolve(name));
        if (kept.isPresent()) {
            return kept.get();
        }
        Path part = own.resolve("part-" + ProcessHandle.current().pid() + "-" + name + "-" + System.nanoTime());
        try {
            var columns = new Columns(this, (column, bytes) -> create(part, column, bytes));
            indexer.fill(columns);
            keep(part, own.resolve(name), columns);
            return columns;
        } finally {
            FileUtils.deleteQuietly(part.toFile());
        }
    }

    /** Deletes what has been kept, and keeps no more. Columns that are in use stay mapped. */
    public void forget() {
        Optional.ofNullable(folder).map(Path::toFile).ifPresent(FileUtils::deleteQuietly);
        folder = null;
    }

    private Segments create(Path part, String column, long bytes) {
        try {
            if (folder != null) {
                try (FileChannel file = openNew(part, column, bytes)) {
                    return Segments.of(bytes, (start, size) -> MappedSegments.create(file, start, size));
                }
            }
        } catch (IOException e) {
            forget();
        }
        return scratch.scratch(bytes);
    }

    private void keep(Path part, Path index, Columns columns) {
        try {
            if (folder == null
                    || columns.all().values().stream()
                                    .mapToLong(IntColumn::bytes)
                                    .sum()
                            > cache.budget()) {
                forget();
                return;
            }
            createPrivateFolder(part);
            Files.writeString(createPrivate(part.resolve(MANIFEST)), manifestOf(index, columns, part));
            if (cache.evictFor(requireNonNull(index.getParent()))) {
                Files.move(part, index, StandardCopyOption.ATOMIC_MOVE);
            } else {
                forget();
            }
        } catch (IOException | UncheckedIOException ignored) {
            // Another command has kept the same index first, or has evicted this one, or the disk is full.
        }
    }

    /** Reads a cached index. A damaged one is deleted so that it can be rebuilt. */
    private Optional<Columns> read(Path index) {
        if (!Files.exists(index)) {
            return Optional.empty();
        }
        try {
            String manifest = Files.readString(index.resolve(MANIFEST));
            Columns columns = scratchIndex();
            for (MatchResult line : COLUMN.matcher(manifest).results().toList()) {
                try (FileChannel file = FileChannel.open(index.resolve(line.group(1)))) {
                    Segments mapped = Segments.of(
                            file.size(),
                            (start, size) -> file.map(FileChannel.MapMode.READ_ONLY, start, size)
                                    .order(ByteOrder.nativeOrder()));
                    columns.add(line.group(1), mapped.column());
                }
            }
            if (manifest.equals(manifestOf(index, columns, index))) {
                return Optional.of(columns);
            }
        } catch (IOException | UncheckedIOException ignored) {
            // The index is partly deleted, or is not an index at all.
        }
        FileUtils.deleteQuietly(index.toFile());
        return Optional.empty();
    }

    /**
     * Builds the manifest, and writes in-memory columns to {@code folder}. The manifest starts with the dump's key, to
     * detect another dump's index, and ends with the number of columns, to detect truncation.
     */
    private static String manifestOf(Path index, Columns columns, Path folder) {
        return List.copyOf(columns.all().entrySet()).parallelStream()
                .map(column -> lineOf(column.getKey(), column.getValue(), folder))
                .collect(Collectors.joining(
                        "\n",
                        index.subpath(index.getNameCount() - 2, index.getNameCount()) + "\n",
                        "\n" + columns.all().size()));
    }

    private static String lineOf(String name, IntColumn column, Path folder) {
        var checksum = new CRC32C();
        try {
            if (column.isInArray()) {
                try (FileChannel file = openNew(folder, name, column.bytes())) {
                    column.forEachBlock(block -> {
                        checksum.update(block.duplicate());
                        while (block.hasRemaining()) {
                            file.write(block);
                        }
                    });
                }
            } else {
                column.forEachBlock(checksum::update);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return name + " " + column.bytes() + " " + checksum.getValue();
    }

    private static FileChannel openNew(Path folder, String column, long bytes) throws IOException {
        createPrivateFolder(folder);
        MappedSegments.requireRoom(folder, bytes);
        return FileChannel.open(
                createPrivate(folder.resolve(column)), StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private static void createPrivateFolder(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    private static Path createPrivate(Path file) throws IOException {
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Deletes the unfinished indexes of commands that were killed. */
    private static void deleteAbandoned(Path folder) {
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            Matcher name = UNFINISHED.matcher(file.getName());
            if (name.matches()
                    && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                FileUtils.deleteQuietly(file);
            }
        }
    }
}
