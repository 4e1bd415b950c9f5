package org.heapspy.reading;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Records that a stream has ended, since the decompression libraries report a truncation as damage. */
public final class EndWatcher extends BlockFilter {
    private boolean ended;

    public EndWatcher(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int count = super.read(into, offset, length);
            ended |= count < 0;
            return count;
        } catch (EOFException e) {
            ended = true;
            throw e;
        }
    }

    public boolean hasEnded() {
        return ended;
    }
}
