package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipe to which the JVM logs its markers. While it is full of our zeros, the next marker blocks the VM thread. */
final class Gate implements Closeable {
    private static final int LARGEST_PIPE = 1 << 20;

    private final GatePipe pipe;
    private final Path link;
    private final ByteBuffer zeros = ByteBuffer.allocateDirect(LARGEST_PIPE);
    private final ByteBuffer received = ByteBuffer.allocateDirect(1 << 16);
    private final StringBuilder line = new StringBuilder();
    private final int capacity;
    private @Nullable VmOperationLine last;

    /** The JVM is given the link, which goes when the pipe does, since the descriptor's number will be used again. */
    Gate(GatePipe pipe, Path link) throws IOException {
        this.pipe = pipe;
        this.link = Files.createSymbolicLink(link, pipe.name());
        capacity = pipe.pipe().sink().write(zeros);
        drain();
    }

    LogOutputs.Output output() {
        return new LogOutputs.Output(link, "vmoperation=debug", "uptimenanos", "filecount=0");
    }

    /** The stamp of the last marker that has come through, or -1. */
    long stamp() {
        return last == null ? -1 : last.stamp();
    }

    /** Reads all that is there, and so opens the gate. */
    void drain() throws IOException {
        Pipe.SourceChannel source = pipe.pipe().source();
        while (source.isOpen() && source.read(received.clear()) > 0) {
            for (int at = 0; at < received.position(); at++) {
                byte next = received.get(at);
                if (next == '\n') {
                    last = Optional.ofNullable(VmOperationLine.in(line.toString()))
                            .orElse(last);
                    line.setLength(0);
                } else if (next != 0) {
                    line.append((char) next);
                }
            }
        }
    }

    /** Fills the empty pipe, and tells whether it could. If a marker slipped in first, the gate is left open. */
    boolean shut() throws IOException {
        boolean wasEmpty = pipe.pipe().sink().write(zeros.clear().limit(capacity)) == capacity;
        if (!wasEmpty) {
            drain();
        }
        return wasEmpty;
    }

    @Override
    public void close() throws IOException {
        try (pipe) {
            Files.deleteIfExists(link);
        }
    }
}
