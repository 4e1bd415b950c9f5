package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.heapspy.reading.BlockFilter;
import org.heapspy.reading.Encodings;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** The finished files of a log that is still being written and rotated, as one text. A fault in one is a warning. */
final class OlderFiles extends BlockFilter {
    private final Deque<InputFile> files;
    private final Sink sink;
    private @Nullable InputStream text;
    private boolean hasReadOne;

    OlderFiles(List<InputFile> files, Sink sink) {
        super(InputStream.nullInputStream());
        this.files = new ArrayDeque<>(files);
        this.sink = sink;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        InputFile file = files.peekFirst();
        if (file == null) {
            return -1;
        }
        try {
            text = text == null ? open(file) : text;
            int count = text.read(into, offset, length);
            if (count >= 0) {
                return count;
            }
        } catch (IOException e) {
            sink.warning(FileFaults.warning(file.name(), e).counting(0));
        }
        close();
        files.removeFirst();
        into[offset] = '\n';
        return 1;
    }

    @Override
    public void close() throws IOException {
        if (text != null) {
            text.close();
            text = null;
        }
    }

    /** Rotation may have overwritten the file since it was found. At the start of the log that is no loss. */
    private InputStream open(InputFile file) throws IOException {
        boolean overwritten = file.isOnDisk()
                && (!Files.exists(file.location())
                        || Files.getLastModifiedTime(file.location()).toMillis() != file.modifiedMillis());
        if (overwritten && hasReadOne) {
            sink.warning(Warning.of(Warning.Kind.ROTATED_WHILE_READING, file.name()));
        }
        hasReadOne |= !overwritten;
        return overwritten
                ? InputStream.nullInputStream()
                : Encodings.asUtf8(file.content().open());
    }
}
