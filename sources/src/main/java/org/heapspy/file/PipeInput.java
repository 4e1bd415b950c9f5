package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.heapspy.reading.BlockFilter;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Reads a pipe on its own thread, so that a wait can be cancelled and a pause in the output can be detected. */
final class PipeInput extends BlockFilter {
    private static final Duration TICK = Duration.ofMillis(50);

    /** Output within this time counts as one burst. */
    private static final Duration BURST = Duration.ofMillis(250);

    private static final int BLOCK = 1 << 16;

    private final BlockingDeque<ByteBuffer> blocks = new LinkedBlockingDeque<>(16);
    private final Runnable between;
    private final Thread pump;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private volatile @Nullable IOException fault;
    private final AtomicLong received = new AtomicLong();
    private volatile long firstNanos;
    private volatile boolean ended;
    private boolean hasLulled;

    /** {@code between} is called during waits, and may cancel them by throwing. */
    PipeInput(InputStream pipe, Runnable between) {
        super(pipe);
        this.between = between;
        pump = Threads.named("pipe").newThread(() -> pump(pipe));
        pump.start();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (!block.hasRemaining()) {
            boolean over = ended;
            ByteBuffer next = poll();
            if (next == null && over) {
                if (fault != null) {
                    throw fault;
                }
                return -1;
            }
            block = next == null ? block : next;
            between.run();
        }
        int count = Math.min(length, block.remaining());
        block.get(into, offset, count);
        return count;
    }

    /** Whether the first burst has at least this many bytes, or the pipe has ended. */
    boolean firstBurstHas(int bytes) {
        return await(() -> received.get() >= bytes, () -> firstNanos);
    }

    /**
     * False when the first burst has been read. After that, false only after an idle wait, so that no log entry is
     * still half written.
     */
    boolean hasMoreAtOnce() {
        BooleanSupplier more = () -> block.hasRemaining() || !blocks.isEmpty();
        long start = hasLulled ? System.nanoTime() : firstNanos;
        boolean hasMore = await(more, () -> start);
        hasLulled |= !hasMore;
        return hasMore;
    }

    @Override
    public void close() {
        pump.interrupt();
    }

    private boolean await(BooleanSupplier there, LongSupplier startNanos) {
        while (!ended
                && !there.getAsBoolean()
                && (received.get() == 0 || System.nanoTime() - startNanos.getAsLong() < BURST.toNanos())) {
            between.run();
            LockSupport.parkNanos(2_000_000);
        }
        return ended || there.getAsBoolean();
    }

    private @Nullable ByteBuffer poll() throws InterruptedIOException {
        try {
            return blocks.poll(ended ? 0 : TICK.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private void pump(InputStream pipe) {
        byte[] bytes = new byte[BLOCK];
        try (pipe) {
            for (int count = pipe.read(bytes); count >= 0; count = pipe.read(bytes)) {
                firstNanos = received.get() == 0 ? System.nanoTime() : firstNanos;
                blocks.put(ByteBuffer.wrap(Arrays.copyOf(bytes, count)));
                received.addAndGet(count);
            }
        } catch (IOException e) {
            fault = e;
        } catch (InterruptedException ignored) {
            // The stream was closed, so nobody needs the rest.
        }
        ended = true;
    }
}
