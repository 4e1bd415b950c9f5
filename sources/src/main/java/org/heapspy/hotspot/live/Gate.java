package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipe to which the JVM logs its markers. While it is full of our zeros, the next marker blocks the VM thread. */
final class Gate implements Closeable {

    private final GatePipe pipe;
    private final Path file;
    private final ByteBuffer zeros;
    private final ByteBuffer received = ByteBuffer.allocateDirect(1 << 16);
    private final StringBuilder line = new StringBuilder();

    private @Nullable VmOperationLine last;

    /** {@code file} is the name that the JVM opens. It is deleted when the gate is closed. */
    Gate(GatePipe pipe, Path file) {
        this.pipe = pipe;
        this.file = file;
        zeros = ByteBuffer.allocateDirect(pipe.capacity());
    }

    LogOutputs.Output output() {
        return new LogOutputs.Output(file, "vmoperation=debug", "uptimenanos", "filecount=0");
    }

    /** The last marker that has come through the pipe. */
    Optional<VmOperationLine> marker() {
        return Optional.ofNullable(last);
    }

    /** The stamp of the last marker that has come through, or -1. */
    long stamp() {
        return last == null ? -1 : last.stamp();
    }

    /** Reads all that is there, and so opens the gate. */
    void drain() throws IOException {
        while (pipe.read(received.clear()) > 0) {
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
        boolean wasEmpty = pipe.write(zeros.clear());
        if (!wasEmpty) {
            drain();
        }
        return wasEmpty;
    }

    @Override
    public void close() throws IOException {
        try (pipe) {
            Files.deleteIfExists(file);
        }
    }
}
