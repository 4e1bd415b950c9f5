package org.heapspy.file;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.heapspy.reading.Unpacking;
import org.heapspy.source.Sink;

/** Lets the damage tests reach the readers with no file. */
public final class FormatProbe {
    private FormatProbe() {}

    public static void read(byte[] data, Path templates, Sink sink) throws IOException {
        try (InputStream in = Unpacking.unpacked(new ByteArrayInputStream(data))) {
            Formats.read(Path.of("input"), templates, in, sink, () -> {}, () -> true);
        }
    }
}
