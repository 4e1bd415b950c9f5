package org.heapspy.storage;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The folder that keeps the indexes of dumps between commands. It has one subfolder per dump, and only its owner can
 * read it.
 *
 * @param budget the cache's maximum size in bytes. With 0, nothing is kept and the folder is not touched
 */
public record IndexCache(Path folder, long budget) {
    public static final long USUAL_GIGABYTES = 20;
    public static final IndexCache NONE = new IndexCache(Path.of(""), 0);

    /** A process-wide setting, like the temporary folder. */
    private static volatile long userBudget = USUAL_GIGABYTES << 30;

    public static void setUserBudget(long bytes) {
        userBudget = bytes;
    }

    public static IndexCache ofUser() {
        Path stated = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        return new IndexCache(
                (stated.isAbsolute() ? stated : home.resolve(".cache")).resolve("heapspy/indexes"), userBudget);
    }

    /** The store keeps nothing if the file is a pipe, or the folder cannot be made private. */
    public KeptColumns storeFor(Path file) {
        try {
            if (budget > 0 && Files.isRegularFile(file)) {
                Path own = folder.resolve(keyOf(file));
                Files.createDirectories(folder);
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
                Files.createDirectories(
                        own, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
                Files.setLastModifiedTime(own, FileTime.from(Instant.now()));
                return new KeptColumns(this, own);
            }
        } catch (IOException | UnsupportedOperationException ignored) {
            // The cache is only an optimisation, so continue without it.
        }
        return new KeptColumns(this, null);
    }

    /**
     * Deletes the least recently used indexes until the rest fit the budget and take no more disk space than remains
     * free. Returns false if the indexes in {@code own} do not fit even by themselves.
     */
    boolean evictFor(Path own) throws IOException {
        // Read the times once, since another command may change them during the sort.
        Map<File, FileTime> used = new HashMap<>();
        try (var dumps = Files.newDirectoryStream(folder, dump -> !dump.equals(own))) {
            for (Path dump : dumps) {
                used.put(dump.toFile(), Files.getLastModifiedTime(dump));
            }
        }
        long total = bytesIn(folder.toFile());
        long most = Math.min(budget, (total + Files.getFileStore(folder).getUsableSpace()) / 2);
        if (bytesIn(own.toFile()) > most) {
            return false;
        }
        for (File dump :
                used.keySet().stream().sorted(Comparator.comparing(used::get)).toList()) {
            if (total > most) {
                total -= bytesIn(dump);
                FileUtils.deleteQuietly(dump);
            }
        }
        return true;
    }

    /** Another command may delete files meanwhile, which then count as empty. */
    private static long bytesIn(File file) {
        File[] parts = file.listFiles();
        return parts == null
                ? file.length()
                : Stream.of(parts).mapToLong(IndexCache::bytesIn).sum();
    }

    /** The cache key changes with any write to the dump, even if its mtime is restored, and with each heapspy build. */
    private static String keyOf(Path file) throws IOException {
        Path build = Path.of(URI.create(IndexCache.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        String identity = List.of(
                        new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime")),
                        Files.size(build),
                        Files.getLastModifiedTime(build),
                        ByteOrder.nativeOrder())
                .toString();
        return UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
