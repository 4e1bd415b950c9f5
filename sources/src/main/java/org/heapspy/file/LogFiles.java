package org.heapspy.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The files on disk that a VM may be writing a log to. They are polled, since network folders send no change
 * notifications.
 */
final class LogFiles {
    private static final Duration SHORTEST_REST = Duration.ofMillis(250);
    private static final Duration LONGEST_REST = Duration.ofSeconds(5);
    private static final int REST_PER_LISTING = 100;

    /** Renaming a file changes none of these. {@code key} is null where the file system has none. */
    record Stamp(long size, long modifiedMillis, @Nullable Object key) {}

    record Listed(Path path, Stamp stamp) {}

    private final Path member;
    private long latestListingNanos;
    private long listingNanos;

    LogFiles(Path member) {
        this.member = member;
    }

    /** The log's non-empty, uncompressed files, oldest first. */
    List<Listed> list() {
        long start = System.nanoTime();
        List<Listed> files = new ArrayList<>();
        for (Path file : RotatedNames.members(member)) {
            try {
                var attributes = Files.readAttributes(file, BasicFileAttributes.class);
                if (attributes.size() > 0 && !RotatedNames.isPacked(file)) {
                    long modified = attributes.lastModifiedTime().toMillis();
                    files.add(new Listed(file, new Stamp(attributes.size(), modified, attributes.fileKey())));
                }
            } catch (IOException ignored) {
                // It has just been renamed, and the next listing will have it.
            }
        }
        // Modification times are coarse, so the current file may have the same time as the previous one.
        files.sort(Comparator.comparingLong((Listed file) -> file.stamp.modifiedMillis)
                .thenComparing(file -> RotatedNames.isCurrent(file.path)));
        long took = System.nanoTime() - start;
        listingNanos = Math.min(took, latestListingNanos);
        latestListingNanos = took;
        return files;
    }

    /** Waits before the next listing, and longer if the last two were slow, as they are in a large folder. */
    void rest() {
        LockSupport.parkNanos(
                Math.max(SHORTEST_REST.toNanos(), Math.min(LONGEST_REST.toNanos(), REST_PER_LISTING * listingNanos)));
    }
}
