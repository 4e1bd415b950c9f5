package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs a log to a chosen depth, or so that it grows by a chosen factor when it is unpacked. */
final class PackedFiles {
    private static final int GZIP_HEADER = 10;
    private static final int GZIP_FLAGS_AT = 3;
    private static final byte HAS_NAME = 8;
    private static final int DUMP_HEADER = 31;
    private static final byte HEAP_SUMMARY = 7;

    private PackedFiles() {}

    static byte[] gzipped(byte[] content, int layers) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return layers == 1 ? packed.toByteArray() : gzipped(packed.toByteArray(), layers - 1);
    }

    static byte[] archived(byte[] content, int archives) throws IOException {
        byte[] tar = tar(List.of(content));
        return archives == 1 ? tar : archived(tar, archives - 1);
    }

    static byte[] growing(byte[] content, int factor) throws IOException {
        return padded(gzipped(content, 1), content.length / factor);
    }

    /** Beside the log lies a file that is only passed over. One layer of gzip cannot grow so much. */
    static byte[] growingBeside(byte[] log, int factor) throws IOException {
        byte[] stray = new byte[40 << 20];
        stray[0] = 1;
        byte[] tar = tar(List.of(log, stray));
        byte[] inner = gzipped(tar, 1);
        return padded(gzipped(inner, 1), (inner.length + tar.length + log.length + stray.length) / factor);
    }

    /** After the dump's header comes a record of zeros, of a kind that no reader needs. */
    static byte[] withZeros(byte[] dump, int zeros) {
        return ByteBuffer.allocate(dump.length + 9 + zeros)
                .put(dump, 0, DUMP_HEADER)
                .put(HEAP_SUMMARY)
                .putInt(0)
                .putInt(zeros)
                .position(DUMP_HEADER + 9 + zeros)
                .put(dump, DUMP_HEADER, dump.length - DUMP_HEADER)
                .array();
    }

    private static byte[] tar(List<byte[]> files) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new TarArchiveOutputStream(packed)) {
            for (byte[] file : files) {
                var entry = new TarArchiveEntry(packed.size() == 0 ? "first" : "beside");
                entry.setSize(file.length);
                out.putArchiveEntry(entry);
                out.write(file);
                out.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }

    /** A name in the header makes up the length. */
    private static byte[] padded(byte[] gzip, int length) {
        return ByteBuffer.allocate(length)
                .put(gzip, 0, GZIP_HEADER)
                .put(GZIP_FLAGS_AT, HAS_NAME)
                .put("n".repeat(length - gzip.length - 1).getBytes(UTF_8))
                .put((byte) 0)
                .put(gzip, GZIP_HEADER, gzip.length - GZIP_HEADER)
                .array();
    }
}
