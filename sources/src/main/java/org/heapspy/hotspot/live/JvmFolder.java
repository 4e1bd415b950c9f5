package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.storage.TemporaryFolderException;

/**
 * The private folder of one watch of a JVM. We remove it, or its {@link CleanupProcess} does if we are killed, or the
 * next heapspy does if both are.
 */
final class JvmFolder implements Closeable {
    private static final String PREFIX = "heapspy-jvm-";
    /** Its group is the process that made the folder. */
    static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,10})-\\d+");
    /** A heapspy in another container may share the parent, and only its lock tells that it lives. */
    private static final String LOCK = "lock";

    final Path path;
    final Path logs;
    final CleanupProcess cleanup;
    private final FileChannel lock;

    JvmFolder(Path parent) throws IOException {
        path = parent.resolve(
                PREFIX + ProcessHandle.current().pid() + "-" + Long.toUnsignedString(new SecureRandom().nextLong()));
        logs = path.resolve("log");
        cleanup = new CleanupProcess(path);
        try {
            if (parent.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectory(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectory(path);
            }
            Files.createDirectory(logs);
            lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            cleanup.close();
            throw new TemporaryFolderException(parent, e);
        }
        try {
            lock.tryLock();
            removeAbandoned(parent);
        } catch (IOException | UncheckedIOException | DirectoryIteratorException ignored) {
            // The file system has no locks, or another heapspy is tidying up too. Neither hinders the watch.
        }
    }

    void remove() throws IOException {
        lock.close();
        delete(path);
        cleanup.dismiss();
    }

    /** Leaves the folder to the cleanup process, unless it has been removed. */
    @Override
    public void close() throws IOException {
        cleanup.close();
        lock.close();
    }

    private void removeAbandoned(Path parent) throws IOException {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : all) {
                if (isAbandoned(other)) {
                    delete(other);
                }
            }
        }
    }

    private boolean isAbandoned(Path other) throws IOException {
        Matcher name = NAME.matcher(String.valueOf(other.getFileName()));
        if (!name.matches()
                || ProcessHandle.of(Long.parseLong(name.group(1))).isPresent()
                || !Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))
                || CleanupProcess.existsFor(other)) {
            return false;
        }
        try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
            return theirs.tryLock() != null;
        } catch (NoSuchFileException neverLocked) {
            return true;
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }
}
