package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UntilFault;

/** Detects an archive by its first bytes, without loading the library that reads it. */
enum ArchiveFormat {
    ZIP,
    TAR;

    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};
    private static final byte[] TAR_MAGIC = {'u', 's', 't', 'a', 'r'};
    private static final int TAR_MAGIC_AT = 257;

    static final int HEAD_BYTES = TAR_MAGIC_AT + TAR_MAGIC.length;

    static Optional<ArchiveFormat> of(InputStream in) throws IOException {
        in.mark(HEAD_BYTES);
        // A read error this early is ignored here, since the next reader hits it again.
        byte[] head = new UntilFault(in).readNBytes(HEAD_BYTES);
        in.reset();
        if (Binary.startsWith(head, ZIP_MAGIC)) {
            return Optional.of(ZIP);
        }
        // A tar's first header has a zero before the magic, unlike a log that happens to contain "mustard".
        boolean tar = head.length > TAR_MAGIC_AT
                && head[TAR_MAGIC_AT - 1] == 0
                && Arrays.equals(head, TAR_MAGIC_AT, head.length, TAR_MAGIC, 0, TAR_MAGIC.length);
        return tar ? Optional.of(TAR) : Optional.empty();
    }
}
