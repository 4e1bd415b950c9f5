package org.heapspy.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.heapspy.source.Threads;

/** Notices that a log which is read as a finished one is still being written. Only its growth can show that. */
public final class GrowthWatch {
    private volatile boolean grown;
    private volatile boolean closed;

    public boolean hasGrown() {
        return grown && !closed;
    }

    /** Watches all the files of the log to which this one belongs. */
    void watchLog(Path member) {
        var files = new LogFiles(member);
        List<Long> sizes =
                files.list().stream().map(file -> file.stamp().size()).toList();
        watch(files, file -> !sizes.contains(file.stamp().size()));
    }

    /** Watches a file that is read without the others of its log. Another that takes its name is no growth. */
    void watchAlone(Path path) {
        var files = new LogFiles(path);
        files.list().stream()
                .filter(file -> RotatedNames.isSameFile(file.path(), path))
                .findFirst()
                .ifPresent(before -> watch(
                        files,
                        now -> now.path().equals(before.path())
                                && Objects.equals(
                                        now.stamp().key(), before.stamp().key())
                                && now.stamp().size() > before.stamp().size()));
    }

    void close() {
        closed = true;
    }

    private void watch(LogFiles files, Predicate<LogFiles.Listed> hasNewBytes) {
        Threads.start("growth", () -> {
            while (!closed && !grown) {
                files.rest();
                grown = files.list().stream()
                        .filter(hasNewBytes)
                        .anyMatch(file -> FileOpening.isPlainText(file.path()));
            }
        });
    }
}
