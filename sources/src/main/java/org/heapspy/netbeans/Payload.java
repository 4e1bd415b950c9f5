package org.heapspy.netbeans;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UTFDataFormatException;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** The compressed part of a snapshot. Checks every length, including its own two, against the bytes available. */
final class Payload extends InputStream {
    private static final int LARGEST = 1 << 30;

    final DataInputStream data = new DataInputStream(this);
    private final InputStream file;
    private final Inflater inflater = new Inflater();
    private final byte[] packed = new byte[1 << 13];
    private final ByteBuffer unpacked = ByteBuffer.allocate(1 << 16).flip();
    private final int packedLength;
    private final int length;
    private int packedRead;

    Payload(DataInputStream file) throws IOException {
        this.file = file;
        packedLength = GarbledException.checkCount(file.readInt(), LARGEST, "as its compressed length");
        length = GarbledException.checkCount(file.readInt(), LARGEST, "as its uncompressed length");
    }

    /** Reads an item count, and checks that the items fit if each takes at least {@code leastBytes}. */
    int count(int leastBytes, String what) throws IOException {
        int count = data.readInt();
        if (count < 0 || (long) count * leastBytes > length - inflater.getBytesWritten() + unpacked.remaining()) {
            throw new GarbledException("an incorrect length: " + count + " " + what + " do not fit");
        }
        return count;
    }

    /** Also enforces a limit. A count that fits the payload but exceeds {@code most} is unsupported, not damage. */
    int count(int leastBytes, int most, String what) throws IOException {
        int count = count(leastBytes, what);
        if (count > most) {
            throw UnsupportedInputException.pastLimit(most, what);
        }
        return count;
    }

    String text() throws IOException {
        try {
            return data.readUTF();
        } catch (UTFDataFormatException e) {
            throw new GarbledException("a name that is not valid text");
        }
    }

    /** Reads on to the checksum, skipping any fields that a later profiler has added. */
    void verify() throws IOException {
        while (inflate()) {
            unpacked.position(unpacked.limit());
        }
    }

    @Override
    public int read() throws IOException {
        return filled().get() & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
        int count = wanted == 0 ? 0 : Math.min(wanted, filled().remaining());
        unpacked.get(into, offset, count);
        return count;
    }

    @Override
    public void close() {
        inflater.end();
    }

    private ByteBuffer filled() throws IOException {
        while (!unpacked.hasRemaining()) {
            if (!inflate()) {
                throw new GarbledException("an incorrect length: the payload ends too soon");
            }
        }
        return unpacked;
    }

    private boolean inflate() throws IOException {
        if (inflater.finished()) {
            if (inflater.getBytesRead() != packedLength || inflater.getBytesWritten() != length) {
                throw falseLength();
            }
            return false;
        }
        try {
            inflater.inflate(unpacked.clear());
            unpacked.flip();
        } catch (DataFormatException e) {
            throw new GarbledException("a payload that does not unpack");
        }
        if (inflater.getBytesWritten() > length || inflater.needsDictionary()) {
            throw falseLength();
        } else if (!unpacked.hasRemaining() && !inflater.finished() && inflater.needsInput()) {
            feed();
        }
        return true;
    }

    private void feed() throws IOException {
        if (packedRead == packedLength) {
            throw falseLength();
        }
        int count = file.read(packed, 0, Math.min(packed.length, packedLength - packedRead));
        if (count < 0) {
            throw new EOFException();
        }
        packedRead += count;
        inflater.setInput(packed, 0, count);
    }

    private static GarbledException falseLength() {
        return new GarbledException("an incorrect length of its payload");
    }
}
