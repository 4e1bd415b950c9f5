package org.heapspy.reading;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CancellationException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.heapspy.wire.GarbledException;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** Decompresses with a library, and translates its exceptions to those of heapspy's readers. Loaded only if needed. */
final class Decompressor extends BlockFilter {
    /** Allows a 256 MB dictionary plus the decoder itself. {@code xz -9} uses a 64 MB dictionary. */
    private static final int MOST_XZ_KILOBYTES = 257 << 10;

    private static final int ZSTD_FLAGS_AT = 4;
    private static final int ZSTD_HAS_NO_WINDOW = 0x20;
    /** The header's code for 8 MB, which is the most that the library reads. */
    private static final int LARGEST_ZSTD_WINDOW = 13 << 3;

    private final EndWatcher packed;

    private Decompressor(InputStream unpacked, EndWatcher packed) {
        super(unpacked);
        this.packed = packed;
    }

    static InputStream xz(InputStream packed) throws IOException {
        return of(packed, in -> new XZInputStream(in, MOST_XZ_KILOBYTES));
    }

    static InputStream bzip2(InputStream packed) throws IOException {
        return of(packed, in -> new BZip2CompressorInputStream(in, true));
    }

    static InputStream zstd(InputStream packed) throws IOException {
        byte[] head = Unpacking.peek(packed, ZSTD_FLAGS_AT + 2);
        if (head.length == ZSTD_FLAGS_AT + 2
                && (head[ZSTD_FLAGS_AT] & ZSTD_HAS_NO_WINDOW) == 0
                && Byte.toUnsignedInt(head[ZSTD_FLAGS_AT + 1]) > LARGEST_ZSTD_WINDOW) {
            throw new UnsupportedInputException(
                    "was packed by zstd with a window over 8 MB, as --long and --ultra do. Unpack it first.");
        }
        return of(packed, ZstdInputStream::new);
    }

    private static InputStream of(InputStream in, IOFunction<InputStream, InputStream> library) throws IOException {
        var packed = new EndWatcher(in);
        // Buffered, since the libraries read one byte at a time.
        return new Decompressor(translated(packed, () -> library.apply(Unpacking.buffered(packed))), packed);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return translated(packed, () -> super.read(into, offset, length));
    }

    private static <T> T translated(EndWatcher packed, IOSupplier<T> step) throws IOException {
        try {
            return step.get();
        } catch (MemoryLimitException e) {
            throw new UnsupportedInputException("was packed by xz with a dictionary over 256 MB. Unpack it first.");
        } catch (CancellationException closed) {
            throw closed;
        } catch (IOException e) {
            throw packed.hasEnded() ? new EOFException() : e;
        } catch (RuntimeException e) {
            throw new GarbledException("data that cannot be unpacked");
        }
    }
}
