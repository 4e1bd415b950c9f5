package org.heapspy.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.heapspy.source.Threads;

/** Detects that a log that was opened as finished has since been added to, or overwritten by another run. */
public final class GrowthWatch {
    private static final int ENDING_BYTES = 1 << 16;

    /** A log that has not been written for this long is most likely finished, so it is checked less often. */
    private static final Duration QUIET = Duration.ofMinutes(1);

    private static final Duration REST_WHEN_QUIET = Duration.ofSeconds(2);

    private volatile boolean grown;
    private volatile boolean closed;
    private volatile boolean countsOverwriting;

    public boolean hasGrown() {
        return grown && !closed;
    }

    /** Watches all the files of the log to which this one belongs. */
    void watchLog(Path member) {
        var files = new LogFiles(member);
        List<LogFiles.Listed> before = files.list();
        if (before.isEmpty()) {
            return;
        }
        var newest = new Ending(before.get(before.size() - 1));
        // Rotation renames and copies files, so only a size that no file had means that something was written.
        List<Long> sizes = before.stream().map(file -> file.stamp().size()).toList();
        watch(files, newest, now -> !sizes.contains(now.stamp().size()) || newest.isOverwrittenIn(now));
    }

    /** Watches one file without the rest of its log. If the log has other files, overwriting is only rotation. */
    void watchAlone(Path path) {
        var files = new LogFiles(path);
        List<LogFiles.Listed> before = files.list();
        before.stream()
                .filter(file -> RotatedNames.isSameFile(file.path(), path))
                .findFirst()
                .map(Ending::new)
                .ifPresent(ending -> watch(
                        files,
                        ending,
                        now -> ending.isContinuedIn(now) || (before.size() == 1 && ending.isOverwrittenIn(now))));
    }

    /**
     * Makes overwriting count as growth. This is not for JSON lines, whose user reloads the file to compare the new run
     * with the one that is shown.
     */
    void countOverwriting() {
        countsOverwriting = true;
    }

    void close() {
        closed = true;
    }

    private void watch(LogFiles files, Ending newest, Predicate<LogFiles.Listed> hasNewBytes) {
        Threads.start("growth", () -> {
            while (!closed && !grown) {
                files.rest();
                if (System.currentTimeMillis() - newest.file.stamp().modifiedMillis() > QUIET.toMillis()) {
                    LockSupport.parkNanos(REST_WHEN_QUIET.toNanos());
                }
                List<LogFiles.Listed> now = files.list();
                grown = now.stream().filter(hasNewBytes).anyMatch(file -> FileOpening.isPlainText(file.path()))
                        && (countsOverwriting || now.stream().anyMatch(newest::isIn));
            }
        });
    }

    /** The last bytes that a file had when the watch began. */
    private record Ending(LogFiles.Listed file, Optional<ByteBuffer> bytes) {
        Ending(LogFiles.Listed file) {
            this(file, bytesBefore(file.stamp().size(), file.path()));
        }

        boolean isContinuedIn(LogFiles.Listed now) {
            return now.path().equals(file.path())
                    && now.stamp().size() > file.stamp().size()
                    && isIn(now);
        }

        boolean isOverwrittenIn(LogFiles.Listed now) {
            return now.path().equals(file.path()) && !now.stamp().equals(file.stamp()) && !isIn(now);
        }

        boolean isIn(LogFiles.Listed now) {
            return bytesBefore(file.stamp().size(), now.path()).equals(bytes);
        }
    }

    /** Empty if the file is shorter, or has just been renamed. */
    private static Optional<ByteBuffer> bytesBefore(long end, Path path) {
        var bytes = new byte[(int) Math.min(end, ENDING_BYTES)];
        try (var file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(end - bytes.length);
            file.readFully(bytes);
            return Optional.of(ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
