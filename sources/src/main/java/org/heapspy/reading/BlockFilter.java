package org.heapspy.reading;

import java.io.IOException;
import java.io.InputStream;

/**
 * A filter stream whose subclasses override only the block read. It reports no bytes as available, since otherwise a
 * buffered stream reads ahead and loses its buffered bytes when it hits a truncation.
 */
public class BlockFilter extends InputStream {
    private final InputStream in;

    public BlockFilter(InputStream in) {
        this.in = in;
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return in.read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
