package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** A pipe to which the JVM logs its markers. While it is full of our zeros, the next marker holds the VM thread. */
final class Gate implements Closeable {
    private static final int PAGE = 4096;
    private static final Duration FILLING = Duration.ofMillis(100);
    private final Path path;
    private final RandomAccessFile pipe;
    private final FileInputStream in;
    private final ExecutorService filler = Executors.newSingleThreadExecutor(Threads.named("gate"));
    private final StringBuilder line = new StringBuilder();
    private final byte[] zeros;
    private @Nullable Marker last;

    /** Both ends are open before the JVM hears of the pipe. */
    Gate(Path path) throws IOException {
        this.path = path;
        pipe = new RandomAccessFile(path.toFile(), "rw");
        in = new FileInputStream(pipe.getFD());
        int capacity = 0;
        Future<?> writing = write(new byte[PAGE]);
        // Only a write that has been waiting for a while shows that the pipe is full.
        for (; isDone(writing); writing = write(new byte[PAGE])) {
            capacity += PAGE;
        }
        zeros = new byte[capacity];
        drainThrough(writing);
    }

    Workplace.Output output() {
        return new Workplace.Output(path, "vmoperation=debug", "uptimenanos", "filecount=0");
    }

    /** The stamp of the last marker that has come through, or -1. */
    long stamp() {
        return last == null ? -1 : last.stamp();
    }

    /** Reads all that is there, and so opens the gate. */
    void drain() throws IOException {
        for (int count = in.available(); count > 0; count = in.available()) {
            byte[] bytes = new byte[count];
            int read = pipe.read(bytes);
            for (int at = 0; at < read; at++) {
                if (bytes[at] == '\n') {
                    last = Optional.ofNullable(Marker.in(line.toString())).orElse(last);
                    line.setLength(0);
                } else if (bytes[at] != 0) {
                    line.append((char) bytes[at]);
                }
            }
        }
    }

    /** Fills the empty pipe, and tells whether it could. If a marker slipped in first, the gate is left open. */
    boolean shut() throws IOException {
        Future<?> writing = write(zeros);
        if (isDone(writing) && in.available() == zeros.length) {
            return true;
        }
        drainThrough(writing);
        return false;
    }

    @Override
    public void close() throws IOException {
        filler.shutdown();
        try (pipe) {
            Files.deleteIfExists(path);
        }
    }

    private void drainThrough(Future<?> writing) throws IOException {
        while (!writing.isDone()) {
            drain();
            LockSupport.parkNanos(100_000);
        }
        drain();
    }

    private Future<?> write(byte[] bytes) {
        return filler.submit(() -> {
            pipe.write(bytes);
            return bytes;
        });
    }

    /** The time runs from when the write starts to block, so that a busy machine is not taken for a full pipe. */
    private boolean isDone(Future<?> writing) throws IOException {
        try {
            for (int before = -1; before != in.available() || before == 0; ) {
                before = in.available();
                try {
                    writing.get(FILLING.toNanos(), TimeUnit.NANOSECONDS);
                    return true;
                } catch (TimeoutException ignored) {
                    // The loop goes on for as long as the pipe is still filling.
                }
            }
            return false;
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        }
    }
}
