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
 * Provides the pages that a heap is copied into. They are private memory while enough is free, since writes to
 * file-backed pages can stall. The rest are backed by temporary files, so the kernel can reclaim them.
 */
final class CopyPages {
    static final int BLOCK_SHIFT = 20;
    static final int BLOCK = 1 << BLOCK_SHIFT;

    private static final int SEGMENT = 64 << 20;
    private static final int PAGE = 4096;
    /** Memory left free for our own heap and for the watched JVM to grow into. */
    private static final long SPARE = 128 << 20;
    /** The size of a copy plus its indexes, as a multiple of the copy's size. */
    private static final int WITH_INDEXES = 4;

    private static final long MOST_UNCOLLECTED = 256 << 20;
    private static final AtomicLong UNCOLLECTED = new AtomicLong();

    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private long ownBytesLeft;

    /** Throws unless there is room for a copy of this many bytes and for its indexes. */
    CopyPages(long bytes) throws IOException {
        if (UNCOLLECTED.addAndGet(bytes) - bytes > MOST_UNCOLLECTED) {
            // Earlier copies are unmapped only once their buffers are collected, and those are too small to cause a GC.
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

    /** Touches this many blocks in advance, since their page faults would otherwise double the time of the copy. */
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
        // A private mapping is ordinary process memory, but does not count towards the limit on direct buffers.
        FileChannel.MapMode mode = ownBytesLeft >= 0 ? FileChannel.MapMode.PRIVATE : FileChannel.MapMode.READ_WRITE;
        try (FileChannel file = TemporaryFolder.openFile(".heap")) {
            ByteBuffer segment = file.map(mode, 0, SEGMENT);
            for (int at = 0; at < SEGMENT; at += BLOCK) {
                free.add(segment.slice(at, BLOCK).order(ByteOrder.nativeOrder()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(TemporaryFolderException.of(e));
        }
    }
}
