package org.heapspy.hprof;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.file.Path;
import org.heapspy.source.Sink;
import org.heapspy.storage.IndexCache;

/** Lets the damage tests reach the reader of heap dumps with no file. */
public final class DumpProbe {
    private DumpProbe() {}

    public static void read(byte[] data, Sink sink) throws IOException {
        HprofReader.read(
                new DumpFile(data.length, () -> (long) data.length, (MappedByteBuffer)
                        ByteBuffer.allocateDirect(data.length).put(0, data)),
                null,
                IndexCache.NONE.storeFor(Path.of("")),
                sink,
                () -> {});
    }
}
