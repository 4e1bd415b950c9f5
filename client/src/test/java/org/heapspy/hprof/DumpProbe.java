package org.heapspy.hprof;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.heapspy.source.Sink;

/** Lets the damage tests reach the reader of heap dumps with no file. */
public final class DumpProbe {
    private DumpProbe() {}

    public static void read(byte[] data, Sink sink) throws IOException {
        HprofReader.read(
                new DumpFile(data.length, () -> (long) data.length, ByteBuffer.wrap(data)), null, sink, () -> {});
    }
}
