package org.heapspy.reading;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Notes that a stream has ended, since the libraries that unpack it word a cut as damage. */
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
