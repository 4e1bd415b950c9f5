package org.heapspy.hotspot.live;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.heapspy.source.Threads;

/**
 * A named pipe, for a JVM in a container, which cannot see our procfs. Java can only block on one, so this reads no more
 * than is there, and writes on another thread.
 */
final class NamedPipe implements GatePipe {
    /** A write that fits takes microseconds. */
    private static final Duration STUCK = Duration.ofMillis(200);

    private final RandomAccessFile file;
    private final FileInputStream in;
    private final int capacity;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(Threads.named("gate"));
    private volatile boolean closed;

    /** Makes one that only this user can open. */
    NamedPipe(Path path, UserPrincipal owner) throws IOException {
        // The system gives every new pipe the same size.
        try (AnonymousPipe like = AnonymousPipe.open()) {
            capacity = like.capacity();
        }
        if (new ProcessBuilder("mkfifo", "-m", "600", path.toString())
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IOException("it is in a container, and mkfifo cannot make a pipe in its /tmp");
        }
        // Opened both ways, it waits for nobody.
        file = new RandomAccessFile(path.toFile(), "rw");
        in = new FileInputStream(file.getFD());
        Files.getFileAttributeView(path, FileOwnerAttributeView.class, LinkOption.NOFOLLOW_LINKS)
                .setOwner(owner);
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int there = closed ? 0 : Math.min(in.available(), into.remaining());
        byte[] bytes = new byte[there];
        int count = there == 0 ? 0 : in.read(bytes);
        into.put(bytes, 0, count);
        return count;
    }

    @Override
    public boolean write(ByteBuffer bytes) throws IOException {
        byte[] all = new byte[bytes.remaining()];
        bytes.get(all);
        var written = new CountDownLatch(1);
        writer.execute(() -> {
            try {
                file.write(all);
                written.countDown();
            } catch (IOException ignored) {
                // It has been closed, and the caller hears that the bytes did not fit.
            }
        });
        return Threads.await(written, STUCK);
    }

    @Override
    public void close() throws IOException {
        closed = true;
        writer.shutdown();
        file.close();
    }
}
