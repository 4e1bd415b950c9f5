package org.heapspy.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The temporary folder is missing or full, which is no fault of the source. The message is for the user. */
public final class TemporaryFolderException extends IOException {
    private static final long serialVersionUID = 1;

    public TemporaryFolderException(IOException cause) {
        this(TemporaryFolder.path(), cause);
    }

    /** Wraps a failure, unless it is of this kind already. */
    public static TemporaryFolderException of(IOException failure) {
        return failure instanceof TemporaryFolderException known ? known : new TemporaryFolderException(failure);
    }

    public TemporaryFolderException(Path folder, IOException cause) {
        super(
                "The temporary folder " + folder
                        + (Files.exists(folder)
                                ? " cannot be written (" + FileErrors.reason(cause) + "). Make room there"
                                : " does not exist. Create it")
                        + ", or name another with JAVA_OPTS=-Djava.io.tmpdir=FOLDER.",
                cause);
    }
}
