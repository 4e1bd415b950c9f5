package org.heapspy.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.reading.Unpacking;
import org.jspecify.annotations.Nullable;

/** The contents of some files, one after the other, each unpacked. */
final class FileChain extends InputStream {
    private final Deque<Path> files;
    private final long total;
    private long done;
    private @Nullable FileInputStream file;
    private InputStream unpacked = InputStream.nullInputStream();

    FileChain(List<Path> files) {
        this.files = new ArrayDeque<>(files);
        total = files.stream().mapToLong(path -> path.toFile().length()).sum();
    }

    /** How much has been read, from 0 to 1. A pipe has no length, and stays at 0. */
    double share() {
        try {
            return total == 0
                    ? 0
                    : (done + (file == null ? 0.0 : file.getChannel().position())) / total;
        } catch (IOException unknown) {
            return 0;
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = unpacked.read(into, offset, length);
        while (count < 0 && !files.isEmpty()) {
            done += file == null ? 0 : file.getChannel().size();
            close();
            file = new FileInputStream(files.removeFirst().toFile());
            unpacked = Unpacking.unpacked(file);
            count = unpacked.read(into, offset, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        try (InputStream raw = file) {
            unpacked.close();
        }
    }
}
