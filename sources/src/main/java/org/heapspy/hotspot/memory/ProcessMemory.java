package org.heapspy.hotspot.memory;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;

/** The address space of another process, opened for reading only. Any thread may read it. */
final class ProcessMemory implements Closeable {
    private static final Pattern MAPPING =
            Pattern.compile("(?m)^(\\p{XDigit}+)-(\\p{XDigit}+) (.)\\S+ (\\p{XDigit}+) \\S+ \\d+ *(.*)$");

    final Path proc;
    private final FileChannel file;

    record Mapping(long start, long end, boolean readable, long offset, String file) {}

    ProcessMemory(Path proc) throws IOException {
        this.proc = proc;
        file = FileChannel.open(proc.resolve("mem"), StandardOpenOption.READ);
    }

    /** Fills what remains of the buffer. */
    void read(long address, ByteBuffer into) {
        for (long next = address; into.hasRemaining(); ) {
            next += readSome(next, into);
        }
    }

    /** Reads up to the first unmapped page, and returns the number of bytes read. Throws if there are none. */
    int readSome(long address, ByteBuffer into) {
        try {
            int count = address <= 0 ? 0 : file.read(into, address);
            if (count > 0) {
                return count;
            }
        } catch (IOException ignored) {
            // The first page is not mapped.
        }
        throw new TornReadException(address);
    }

    /** Reads page 0, which fails while the process runs and gives end-of-file once it has ended. */
    boolean hasEnded() {
        try {
            return file.read(ByteBuffer.allocate(1), 0) < 0;
        } catch (IOException notMapped) {
            return !file.isOpen();
        }
    }

    List<Mapping> mappings() throws IOException {
        return MAPPING.matcher(new String(Files.readAllBytes(proc.resolve("maps")), StandardCharsets.UTF_8))
                .results()
                .map(found -> new Mapping(
                        Long.parseUnsignedLong(found.group(1), 16),
                        Long.parseUnsignedLong(found.group(2), 16),
                        found.group(3).equals("r"),
                        Long.parseUnsignedLong(found.group(4), 16),
                        found.group(5)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
