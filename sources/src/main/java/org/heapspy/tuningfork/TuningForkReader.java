package org.heapspy.tuningfork;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.heapspy.reading.Binary;
import org.heapspy.reading.Spool;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** Reads a TuningFork trace. Its events are not in time order, so frames are emitted only at the end. */
public final class TuningForkReader {
    private static final byte[] MAGIC = HexFormat.of().parseHex("cafefeed2bad4dfb");
    private static final int HEADER_BYTES = 20;
    private static final int CHUNK_HEADER_BYTES = 16;
    private static final long CHUNK_MAGIC = 0xdeadbeefcafebabeL;
    private static final int LARGEST_CHUNK = 16 << 20;
    private static final int EVENTS = 5;

    private final Definitions definitions = new Definitions();
    private final EventOrder order = new EventOrder(definitions);

    private TuningForkReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, MAGIC);
    }

    /** {@code between} is called often, and may stop the reading by throwing. */
    public static void read(InputStream in, Sink sink, Runnable between) throws IOException {
        int major = ByteBuffer.wrap(Binary.exactly(in, HEADER_BYTES)).getInt(MAGIC.length);
        if (major != 1) {
            throw new UnsupportedInputException(
                    "is a TuningFork trace of version " + major + ", and heapspy reads version 1.");
        }
        try (var spool = new Spool()) {
            new TuningForkReader().read(in, spool, sink, between);
        }
    }

    private void read(InputStream in, Spool spool, Sink sink, Runnable between) throws IOException {
        IOException fault = Spool.readAll(() -> readChunk(in, spool), between);
        if (definitions.types.isEmpty()) {
            throw fault == null ? new EOFException() : fault;
        }
        var survey = new TraceSurvey();
        order.index(spool.contents(), survey::add, between);
        var replay = new PageReplay(definitions, survey, sink);
        order.forEach(replay::add);
        replay.finish();
        order.warnings().forEach(sink::warning);
        if (!(fault instanceof UnsupportedInputException) && (fault != null || definitions.openFeedlets > 0)) {
            sink.warning(Warning.of(Warning.Kind.TUNING_FORK_UNFINISHED));
        }
        if (fault != null) {
            throw fault;
        }
    }

    private boolean readChunk(InputStream in, Spool spool) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(CHUNK_HEADER_BYTES));
        if (header.limit() == 0) {
            return false;
        } else if (header.limit() < CHUNK_HEADER_BYTES) {
            throw new EOFException();
        } else if (header.getLong() != CHUNK_MAGIC) {
            throw new GarbledException("other bytes where a chunk should start, as happens after an incorrect length");
        }
        int length = GarbledException.checkCount(header.getInt(), LARGEST_CHUNK, "bytes in a chunk");
        int type = header.getInt();
        byte[] body = in.readNBytes(length);
        if (type == EVENTS) {
            order.addChunk(spool.append(body), body, body.length < length);
        }
        if (body.length < length) {
            throw new EOFException();
        }
        definitions.read(type, ByteBuffer.wrap(body));
        return true;
    }
}
