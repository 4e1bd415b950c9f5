package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.heapspy.model.Bytes;
import org.heapspy.storage.AvailableMemory;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;

/**
 * The pages that a heap is copied into. They are our own memory while that is plentiful, since the system may stall a
 * write to a file's page. The rest are those of temporary files, which the system can take back at any time.
 */
final class CopyPages {
    static final int BLOCK_SHIFT = 20;
    static final int BLOCK = 1 << BLOCK_SHIFT;

    private static final int SEGMENT = 64 << 20;
    private static final int PAGE = 4096;
    /** For our own heap, and for the watched JVM to grow into. */
    private static final long SPARE = 128 << 20;
    /** A copy and its indexes, against the copy. */
    private static final int WITH_INDEXES = 4;

    private static final long MOST_UNCOLLECTED = 256 << 20;
    private static final AtomicLong UNCOLLECTED = new AtomicLong();

    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private long ownBytesLeft;

    /** Refuses unless there is room for a copy of so many bytes, and for its indexes. */
    CopyPages(long bytes) throws IOException {
        if (UNCOLLECTED.addAndGet(bytes) - bytes > MOST_UNCOLLECTED) {
            // Earlier copies go only when their buffers are collected, and those weigh nothing on our heap.
            UNCOLLECTED.set(bytes);
            System.gc();
        }
        FileStore disk = Files.getFileStore(TemporaryFolder.path());
        ownBytesLeft = ownBytesFor(
                bytes,
                AvailableMemory.bytes(),
                disk.getUsableSpace(),
                Set.of("tmpfs", "ramfs").contains(disk.type()));
    }

    /** How much of our own memory a copy may take. */
    static long ownBytesFor(long bytes, long memory, long disk, boolean diskIsMemory) throws IOException {
        long ofFiles = WITH_INDEXES * bytes;
        long needed = SPARE + (diskIsMemory ? ofFiles : 0);
        if (memory < needed) {
            throw new IOException("a copy needs " + Bytes.text(needed)
                    + " of memory, and this machine or container has " + Bytes.text(memory) + " left"
                    + (diskIsMemory
                            ? ". The temporary folder is in memory: name one on a disk with JAVA_OPTS=-Djava.io.tmpdir=FOLDER"
                            : ""));
        } else if (disk < ofFiles) {
            throw new IOException(
                    "a copy needs " + Bytes.text(ofFiles) + " in " + TemporaryFolder.path() + ", which has "
                            + Bytes.text(disk) + " left. Name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
        }
        return diskIsMemory ? 0 : (memory - SPARE) / 2;
    }

    /** Takes the page faults of so many blocks now, which would otherwise double the time of the copy. */
    void touch(int blocks) {
        while (free.size() < blocks) {
            addSegment();
        }
        free.stream().limit(blocks).toList().parallelStream().forEach(block -> {
            for (int at = 0; at < BLOCK; at += PAGE) {
                block.put(at, (byte) 0);
            }
        });
    }

    ByteBuffer take() {
        if (free.isEmpty()) {
            addSegment();
        }
        return free.remove();
    }

    void giveBack(ByteBuffer block) {
        free.addFirst(block);
    }

    private void addSegment() {
        ownBytesLeft -= SEGMENT;
        // A private mapping is our own memory, and is not held to the JVM's limit on direct buffers.
        FileChannel.MapMode mode = ownBytesLeft >= 0 ? FileChannel.MapMode.PRIVATE : FileChannel.MapMode.READ_WRITE;
        try (FileChannel file = TemporaryFolder.openFile(".heap")) {
            ByteBuffer segment = file.map(mode, 0, SEGMENT);
            for (int at = 0; at < SEGMENT; at += BLOCK) {
                free.add(segment.slice(at, BLOCK).order(ByteOrder.nativeOrder()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    e instanceof TemporaryFolderException known ? known : new TemporaryFolderException(e));
        }
    }
}
