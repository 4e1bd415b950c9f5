package org.heapspy.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.heapspy.source.Threads;

/**
 * Detects, by its growth, that a log opened as finished is still being written. A rewritten file does not count as
 * growth: it is another run, which the user may want to compare with the one shown.
 */
public final class GrowthWatch {
    private static final int ENDING_BYTES = 1 << 16;

    /** A log that has not been written for so long is most likely finished, and not worth keeping the window busy for. */
    private static final Duration QUIET = Duration.ofMinutes(1);

    private static final Duration REST_WHEN_QUIET = Duration.ofSeconds(2);

    private volatile boolean grown;
    private volatile boolean closed;

    public boolean hasGrown() {
        return grown && !closed;
    }

    /** Watches all the files of the log to which this one belongs. */
    void watchLog(Path member) {
        var files = new LogFiles(member);
        List<LogFiles.Listed> before = files.list();
        List<Long> sizes = before.stream().map(file -> file.stamp().size()).toList();
        if (!before.isEmpty()) {
            watch(
                    files,
                    before.get(before.size() - 1),
                    file -> !sizes.contains(file.stamp().size()));
        }
    }

    /** Watches one file without the rest of its log. A new file under the same name does not count as growth. */
    void watchAlone(Path path) {
        var files = new LogFiles(path);
        files.list().stream()
                .filter(file -> RotatedNames.isSameFile(file.path(), path))
                .findFirst()
                .ifPresent(before -> watch(
                        files,
                        before,
                        now -> now.path().equals(before.path())
                                && Objects.equals(
                                        now.stamp().key(), before.stamp().key())
                                && now.stamp().size() > before.stamp().size()));
    }

    void close() {
        closed = true;
    }

    private void watch(LogFiles files, LogFiles.Listed newest, Predicate<LogFiles.Listed> hasNewBytes) {
        long end = newest.stamp().size();
        Optional<ByteBuffer> ending = bytesBefore(end, newest.path());
        Threads.start("growth", () -> {
            while (!closed && !grown) {
                files.rest();
                if (System.currentTimeMillis() - newest.stamp().modifiedMillis() > QUIET.toMillis()) {
                    LockSupport.parkNanos(REST_WHEN_QUIET.toNanos());
                }
                List<LogFiles.Listed> now = files.list();
                grown = now.stream().filter(hasNewBytes).anyMatch(file -> FileOpening.isPlainText(file.path()))
                        && now.stream()
                                .anyMatch(file -> bytesBefore(end, file.path()).equals(ending));
            }
        });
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
