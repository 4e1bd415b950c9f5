package org.heapspy.gcspy;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Optional;
import org.heapspy.derive.DerivingSink;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.reading.Binary;
import org.heapspy.source.Sink;
import org.heapspy.wire.Command;
import org.heapspy.wire.Extension;
import org.heapspy.wire.FrameAssembler;
import org.heapspy.wire.GarbledException;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.LayoutCodec;
import org.heapspy.wire.MessageInput;

/** Reads a trace: an object stream of block data, whose records stand for the protocol's commands. */
public final class TraceReader {
    private static final byte[] MAGIC = {(byte) 0xac, (byte) 0xed, 0, 5};
    private static final int STREAM = 0;
    private static final int CONTROL = 1;
    private static final int EVENT_COUNTS = 2;
    private static final int EVENT = 3;
    private static final int SPACE_INFO = 4;
    private static final int SPACE = 5;

    private final ObjectInputStream in;
    private final Sink sink;
    private final FrameAssembler assembler;

    private TraceReader(ObjectInputStream in, Sink sink, Run run) {
        this.in = in;
        this.sink = sink;
        assembler = new FrameAssembler(run);
    }

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, MAGIC);
    }

    public static void read(InputStream file, Sink sink) throws IOException {
        var in = new ObjectInputStream(file);
        in.setObjectInputFilter(anything -> ObjectInputFilter.Status.REJECTED);
        try (var deriving = new DerivingSink(sink)) {
            Run run = Extension.takenFrom(
                    Handshake.readDescription(new MessageInput(new Unbuffered(in)), "gcspy-trace", ""));
            deriving.begin(run);
            new TraceReader(in, deriving, run).readRecords();
        } catch (StreamCorruptedException e) {
            // The object stream reports a cut in the middle of a block as corruption.
            throw file.read() < 0 ? new EOFException() : e;
        }
        if (file.read() >= 0) {
            throw new GarbledException("bytes that are not trace records");
        }
    }

    private void readRecords() throws IOException {
        for (int tag = in.read(); tag >= 0; tag = in.read()) {
            switch (tag) {
                case STREAM -> readStream(in.readUnsignedByte(), in.readUnsignedByte());
                case CONTROL -> {
                    int space = in.readUnsignedByte();
                    StoredValue.read(block(), byte[].class, control -> apply(new Command.ControlBytes(space, control)));
                }
                case EVENT_COUNTS ->
                    StoredValue.read(block(), int[].class, counts -> apply(new Command.EventCounts(counts)));
                case EVENT -> apply(new Command.Event(in.readUnsignedByte(), in.readInt(), in.readInt()));
                case SPACE_INFO -> {
                    int space = in.readUnsignedByte();
                    StoredValue.read(block(), String.class, info -> apply(new Command.SpaceInfo(space, info)));
                }
                case SPACE -> apply(new Command.NewSpace(LayoutCodec.read(MessageInput.of(ByteBuffer.wrap(block())))));
                default -> throw new GarbledException("the unknown record " + tag);
            }
        }
        assembler.requireBetweenSafepoints();
    }

    private void readStream(int space, int stream) throws IOException {
        StoredValue.read(
                block(),
                Object.class,
                values -> apply(new Command.Values(space, stream, DataType.INT, StoredValue.widened(values))));
        StoredValue.read(block(), int[].class, summary -> apply(new Command.Summary(space, stream, summary)));
    }

    private void apply(Command command) throws IOException {
        Optional.ofNullable(assembler.apply(command)).ifPresent(sink::frame);
    }

    private byte[] block() throws IOException {
        int length = GarbledException.checkCount(in.readInt(), Limits.MESSAGE_BYTES, "bytes in a record");
        return Binary.exactly(in, length);
    }

    /** Hands over length-prefixed messages without reading ahead into the records that follow them. */
    private static final class Unbuffered implements ReadableByteChannel {
        private final ObjectInputStream in;
        private int left;

        Unbuffered(ObjectInputStream in) {
            this.in = in;
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            if (left <= 0) {
                left = in.readInt();
                into.putInt(left);
                return Integer.BYTES;
            }
            byte[] bytes = in.readNBytes(Math.min(left, into.remaining()));
            left -= bytes.length;
            into.put(bytes);
            return bytes.length == 0 ? -1 : bytes.length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
