package org.heapspy.storage;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Makes heapspy's temporary files. Whoever writes to one reports a failure as a {@link TemporaryFolderException}. */
public final class TemporaryFolder {
    private TemporaryFolder() {}

    public static Path path() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Creates a named temporary file, for readers that need a path. The caller deletes it. */
    public static Path newFile(String suffix) throws TemporaryFolderException {
        try {
            return Files.createTempFile(path(), "heapspy-", suffix);
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    /** The system deletes it when it is closed or our process ends, however it ends. */
    public static FileChannel openFile(String suffix) throws TemporaryFolderException {
        Path file = newFile(suffix);
        try {
            return FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    /** Opens a file from {@link #newFile} for writing, with errors that cannot be mistaken for errors in the input. */
    public static OutputStream overwrite(Path file) throws TemporaryFolderException {
        try {
            return new FilterOutputStream(Files.newOutputStream(file)) {
                @Override
                public void write(byte[] bytes, int offset, int length) throws TemporaryFolderException {
                    try {
                        out.write(bytes, offset, length);
                    } catch (IOException e) {
                        throw new TemporaryFolderException(e);
                    }
                }
            };
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }
}
