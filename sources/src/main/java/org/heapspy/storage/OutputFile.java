package org.heapspy.storage;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An output file that is replaced atomically, so that it is always either the old file or the complete new one. The
 * bytes go to a draft beside it, which {@link #commit} renames and {@link #close} otherwise deletes.
 */
public final class OutputFile implements Closeable {
    private static final int LONGEST_STEM = 48;

    private final Path target;
    private final FileChannel channel;
    private @Nullable Path draft;
    private boolean draftIsKept;

    /** Work that writes a whole file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile(Path target, @Nullable Path draft, FileChannel channel) {
        this.target = target;
        this.draft = draft;
        this.channel = channel;
    }

    /** A link is followed, and permissions are kept. A device or a pipe is simply written to. */
    public static OutputFile open(Path named) throws IOException {
        return open(named, false);
    }

    /** For secrets: only its owner can read the file, from its first byte on. */
    public static OutputFile openPrivate(Path named) throws IOException {
        return open(named, true);
    }

    private static OutputFile open(Path named, boolean isPrivate) throws IOException {
        if (Files.exists(named) && (!Files.isRegularFile(named) || isDescriptor(named))) {
            return new OutputFile(
                    named,
                    null,
                    FileChannel.open(named, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
        }
        Path target = followed(named);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(named.toString());
        }
        Path draft = neighbour(target, ".part");
        // Register before creating the draft: this throws if the JVM is exiting, which would leave the draft behind.
        if (draft.getFileSystem().equals(FileSystems.getDefault())) {
            draft.toFile().deleteOnExit();
        }
        FileAttribute<?>[] access = isPrivate
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
        var file = new OutputFile(
                target,
                draft,
                FileChannel.open(draft, Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW), access));
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target) && !isPrivate) {
            copyAccess(old, draft);
        }
        return file;
    }

    public static void write(Path named, Content content) throws IOException {
        try (OutputFile file = open(named)) {
            try (OutputStream out = new BufferedOutputStream(file.stream())) {
                content.writeTo(out);
            }
            file.commit();
        }
    }

    public FileChannel channel() {
        return channel;
    }

    public OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    /** Renames the draft to the target. If the channel is still open, further writes go to the target. */
    public void commit() throws IOException {
        renameTo(target);
        draft = null;
    }

    /**
     * Keeps the output even if writing later fails, without replacing an existing file. If the target exists, returns
     * the path beside it where the output stays until it is committed.
     */
    public Optional<Path> keep() throws IOException {
        if (draft == null || !Files.exists(target)) {
            commit();
            return Optional.empty();
        }
        Path beside = neighbour(target, ".partial");
        renameTo(beside);
        draft = beside;
        draftIsKept = true;
        return Optional.of(beside);
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            if (draft != null && !draftIsKept) {
                Files.deleteIfExists(draft);
            }
        }
    }

    private void renameTo(Path name) throws IOException {
        if (draft != null) {
            // Sync first, or a power cut could leave an empty file under the new name.
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(false);
            }
            Files.move(draft, name, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Whether the path names a file descriptor. A rename would disconnect its file from the shell that opened it. */
    private static boolean isDescriptor(Path named) {
        return named.toAbsolutePath().toString().matches("/dev/(std(out|err)|fd/\\d+)|/proc/[^/]+/fd/\\d+");
    }

    private static Path followed(Path named) throws IOException {
        if (Files.exists(named)) {
            return named.toRealPath();
        }
        return Files.isSymbolicLink(named) ? named.resolveSibling(Files.readSymbolicLink(named)) : named;
    }

    private static Path neighbour(Path target, String suffix) {
        String name = String.valueOf(target.getFileName());
        int end = name.offsetByCodePoints(0, Math.min(LONGEST_STEM, name.codePointCount(0, name.length())));
        return target.resolveSibling(name.substring(0, end) + "."
                + Integer.toHexString(ThreadLocalRandom.current().nextInt()) + suffix);
    }

    private static void copyAccess(PosixFileAttributeView old, Path draft) {
        try {
            PosixFileAttributes access = old.readAttributes();
            PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            view.setPermissions(access.permissions());
            view.setGroup(access.group());
            view.setOwner(access.owner());
        } catch (IOException ignored) {
            // Only root may change a file's owner, and some file systems have no permissions.
        }
    }
}
