package org.heapspy.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.reading.Binary;
import org.heapspy.reading.Unpacking;

/** The first bytes of a log file, which identify it. Rotation reuses both names and inodes, so those cannot. */
final class FileOpening {
    static final FileOpening EMPTY = new FileOpening(0, new byte[0]);

    /** More than the header that OpenJ9 repeats in each file. */
    private static final int BYTES = 1 << 16;

    private static final int SNIFFED_BYTES = 256;

    private final long offset;
    private final byte[] bytes;

    private FileOpening(long offset, byte[] bytes) {
        this.offset = offset;
        this.bytes = bytes;
    }

    /** Skips the leading zeros that logrotate's copytruncate may leave. */
    static FileOpening of(FileChannel file) throws IOException {

        for (long at = 0; ; at += BYTES) {
            byte[] block = read(file, at);
            int first = Binary.skipZeros(block, 0, block.length);
            if (first < block.length) {
                return new FileOpening(at + first, first == 0 ? block : read(file, at + first));
            } else if (block.length < BYTES) {
                return EMPTY;
            }
        }
    }

    /** False if the file cannot be read. */
    static boolean isPlainText(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return of(channel).isPlainText();
        } catch (IOException unreadable) {
            return false;
        }
    }

    boolean isPlainText() {
        return bytes.length > 0
                && !Unpacking.isPacked(bytes)
                && IntStream.range(0, Math.min(bytes.length, SNIFFED_BYTES)).noneMatch(at -> bytes[at] == 0);
    }

    long offset() {
        return offset;
    }

    /** Whether either opening is a prefix of the other. */
    boolean matches(FileOpening other) {
        int common = Math.min(bytes.length, other.bytes.length);
        return common > 0 && offset == other.offset && Arrays.equals(bytes, 0, common, other.bytes, 0, common);
    }

    /** The opening extended by what has been written since. Empty if the file has been truncated or rewritten. */
    Optional<FileOpening> continuedIn(FileChannel file) throws IOException {
        return Optional.of(new FileOpening(offset, read(file, offset)))
                .filter(now -> matches(now) && now.bytes.length >= bytes.length);
    }

    private static byte[] read(FileChannel file, long at) throws IOException {
        ByteBuffer block = ByteBuffer.allocate((int) Math.max(0, Math.min(BYTES, file.size() - at)));
        for (int count = 0; count >= 0 && block.hasRemaining(); ) {
            count = file.read(block, at + block.position());
        }
        return Arrays.copyOf(block.array(), block.position());
    }
}
