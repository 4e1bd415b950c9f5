package org.heapspy.storage;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.heapspy.source.Threads;

/** Maps the segments of new columns. A background thread takes the page faults while the caller fills the column. */
final class MappedSegments {
    private static final int PAGE = 4096;

    /** Larger segments are not touched in advance: their pages might be written to disk before they are filled. */
    private static final int LARGEST_TOUCHED = 256 << 20;

    private static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final Executor TOUCHER = Executors.newSingleThreadExecutor(Threads.named("page faults"));

    private MappedSegments() {}

    static ByteBuffer create(FileChannel file, long start, int bytes) throws IOException {
        ByteBuffer segment =
                file.map(FileChannel.MapMode.READ_WRITE, start, bytes).order(ByteOrder.nativeOrder());
        if (bytes <= LARGEST_TOUCHED) {
            TOUCHER.execute(() -> touch(segment));
        }
        return segment;
    }

    /** Requires twice the size, for columns not yet filled. Writing to a mapped file on a full disk crashes the JVM. */
    static void requireRoom(Path folder, long bytes) throws IOException {
        if (Files.getFileStore(folder).getUsableSpace() < 2 * bytes) {
            throw new IOException("No space left on device");
        }
    }

    /** Touches each page by atomically adding 0, which cannot overwrite the caller's concurrent writes. */
    private static void touch(ByteBuffer segment) {
        for (int at = 0; at + Integer.BYTES <= segment.capacity(); at += PAGE) {
            INTS.getAndAdd(segment, at, 0);
        }
    }
}
