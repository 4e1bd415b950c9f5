package org.heapspy.reading;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Turns a read error into the end of the stream, so that buffering readers still deliver all earlier bytes. */
public final class UntilFault extends BlockFilter {
    private @Nullable IOException fault;

    public UntilFault(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws TemporaryFolderException {
        try {
            return fault == null ? super.read(into, offset, length) : -1;
        } catch (TemporaryFolderException notTheInputs) {
            throw notTheInputs;
        } catch (IOException e) {
            fault = e;
            return -1;
        }
    }

    public Optional<IOException> fault() {
        return Optional.ofNullable(fault);
    }
}
