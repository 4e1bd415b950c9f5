package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.reading.BlockFilter;

/** The contents of some files, one after the other. */
final class FileChain extends BlockFilter {
    private final Deque<InputFile> files;
    private InputStream current = InputStream.nullInputStream();

    FileChain(List<InputFile> files) {
        super(InputStream.nullInputStream());
        this.files = new ArrayDeque<>(files);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = current.read(into, offset, length);
        while (count < 0 && !files.isEmpty()) {
            current.close();
            current = files.removeFirst().content().open();
            count = current.read(into, offset, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        current.close();
    }
}
