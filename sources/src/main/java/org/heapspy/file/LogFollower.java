package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.heapspy.reading.BlockFilter;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Reads a log as one stream, as if from a pipe: its older files, and then whatever is written until it is stopped. */
public final class LogFollower {
    private static final int BLOCK_BYTES = 1 << 16;

    private volatile @Nullable Instant lastWritten;
    private volatile boolean stopped;

    /** Present once the end of the log has been reached. */
    public Optional<Instant> lastWritten() {
        return Optional.ofNullable(lastWritten);
    }

    /** Ends the log at what has been written so far. */
    public void stop() {
        stopped = true;
    }

    /** Starts with this file, and leaves out the older ones of its log. */
    void follow(Path file, Sink sink, ReadProgress progress) throws IOException {
        var files = new LogFiles(file);
        long since = Files.getLastModifiedTime(file).toMillis();
        progress.start(Files.size(file), 0);
        Set<LogFiles.Stamp> others = stamps(
                files,
                other -> other.stamp().modifiedMillis() == since && !RotatedNames.isSameFile(other.path(), file));
        read(
                new OlderFiles(List.of(), sink),
                files,
                new RotatingTail(files, others, since, sink::warning),
                sink,
                progress);
    }

    /** {@code log} has the files that were found, oldest first. */
    void follow(List<InputFile> log, Sink sink, ReadProgress progress) throws IOException {
        InputFile last = log.get(log.size() - 1);
        var files = new LogFiles(last.location());
        // The last file is found by its time, since it may have been renamed by now.
        boolean grows = last.isOnDisk() && !RotatedNames.isPacked(last.location());
        List<InputFile> older = log.subList(0, log.size() - (grows ? 1 : 0));
        Set<LogFiles.Stamp> known = stamps(
                files,
                listed -> older.stream()
                        .anyMatch(
                                file -> file.modifiedMillis() == listed.stamp().modifiedMillis()
                                        && RotatedNames.isSameFile(file.location(), listed.path())));
        // A file is compressed some time after the next one was started, so its modification time is no lower bound.
        long since = grows ? last.modifiedMillis() : 0;
        read(new OlderFiles(older, sink), files, new RotatingTail(files, known, since, sink::warning), sink, progress);
    }

    private static Set<LogFiles.Stamp> stamps(LogFiles files, Predicate<LogFiles.Listed> wanted) {
        return files.list().stream().filter(wanted).map(LogFiles.Listed::stamp).collect(Collectors.toSet());
    }

    private void read(InputStream older, LogFiles files, RotatingTail tail, Sink sink, ReadProgress progress)
            throws IOException {
        try (tail;
                var log = new FollowedBytes(older, files, tail, progress)) {
            TextFormats.read(log, sink, progress::report, log::hasMoreAtOnce);
        }
    }

    private final class FollowedBytes extends BlockFilter {
        private final LogFiles files;
        private final RotatingTail tail;
        private final ReadProgress progress;
        private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).limit(0);

        FollowedBytes(InputStream older, LogFiles files, RotatingTail tail, ReadProgress progress) {
            super(older);
            this.files = files;
            this.tail = tail;
            this.progress = progress;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            // What was written before the stop is still read.
            for (boolean last = stopped; !fill(); last = stopped) {
                if (last) {
                    return -1;
                }
                lastWritten = Instant.ofEpochMilli(tail.writtenMillis());
                rest();
            }
            int count = Math.min(length, block.remaining());
            block.get(into, offset, count);
            return count;
        }

        /**
         * False when the end is first reached. After that, false only after an idle wait, so that no log entry is still
         * half written.
         */
        boolean hasMoreAtOnce() {
            try {
                if (lastWritten != null && !fill()) {
                    lastWritten = Instant.ofEpochMilli(tail.writtenMillis());
                    rest();
                }
                return fill();
            } catch (IOException e) {
                // The next read throws the same exception.
                block.limit(0);
                return true;
            }
        }

        private void rest() {
            progress.report();
            files.rest();
        }

        private boolean fill() throws IOException {
            if (!block.hasRemaining()) {
                int count = super.read(block.clear().array(), 0, BLOCK_BYTES);
                if (count < 0) {
                    tail.read(block);
                    progress.add(block.position());
                }
                block.limit(Math.max(count, block.position())).rewind();
            }
            return block.hasRemaining();
        }
    }
}
