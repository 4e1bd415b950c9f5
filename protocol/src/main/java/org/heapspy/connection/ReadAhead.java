package org.heapspy.connection;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.heapspy.source.Threads;
import org.heapspy.wire.MessageInput;
import org.jspecify.annotations.Nullable;

/** Reads a channel on its own thread, so that the kernel's copying overlaps the equally slow search for changes. */
final class ReadAhead implements MessageInput.Refill {
    private static final int BUFFERS = 4;

    /** Large enough for few system calls, and small enough to stay in the CPU cache until it is read. */
    private static final int BUFFER_BYTES = 1 << 20;

    /** Room at the front for the first bytes of a number that is split across two buffers. */
    private static final int HEADROOM = 64;

    private final ReadableByteChannel channel;
    private final Deque<ByteBuffer> empty = new ArrayDeque<>();
    private final Deque<ByteBuffer> filled = new ArrayDeque<>();
    private boolean started;
    private boolean ended;
    private @Nullable IOException failure;
    private boolean waiting;
    private long waitingSince;

    ReadAhead(ReadableByteChannel channel) {
        this.channel = channel;
    }

    /** A failure of the channel is thrown only after all the data before it has been returned. */
    @Override
    public synchronized @Nullable ByteBuffer after(ByteBuffer rest) throws IOException {
        if (!started) {
            start();
        }
        awaitFilled();
        ByteBuffer next = filled.poll();
        if (next == null) {
            if (failure != null) {
                throw failure;
            }
            return null;
        }
        int from = HEADROOM - rest.remaining();
        next.put(from, rest, rest.position(), rest.remaining()).position(from);
        if (rest.capacity() == BUFFER_BYTES) {
            empty.add(rest);
            notifyAll();
        }
        return next;
    }

    /** How long the reader has been waiting for more data, or zero if it is not waiting. */
    synchronized Duration silence() {
        return waiting && filled.isEmpty() ? Duration.ofNanos(System.nanoTime() - waitingSince) : Duration.ZERO;
    }

    /** Stops the reading thread. To abort a read in progress, close the channel too. */
    synchronized void end() {
        ended = true;
        notifyAll();
    }

    private void start() {
        while (empty.size() < BUFFERS) {
            empty.add(ByteBuffer.allocateDirect(BUFFER_BYTES));
        }
        Threads.start("socket", this::read);
        started = true;
    }

    private void awaitFilled() throws InterruptedIOException {
        waiting = true;
        waitingSince = System.nanoTime();
        try {
            while (filled.isEmpty() && !ended) {
                await();
            }
        } finally {
            waiting = false;
        }
    }

    private void read() {
        try {
            for (ByteBuffer into = takeEmpty(); into != null && channel.read(into) >= 0; into = takeEmpty()) {
                handOver(into.flip());
            }
        } catch (IOException e) {
            synchronized (this) {
                failure = e;
            }
        } finally {
            end();
        }
    }

    private synchronized @Nullable ByteBuffer takeEmpty() throws InterruptedIOException {
        while (empty.isEmpty() && !ended) {
            await();
        }
        return ended ? null : empty.remove().clear().position(HEADROOM);
    }

    private synchronized void handOver(ByteBuffer buffer) {
        filled.add(buffer);
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
