package org.heapspy.damage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Archives of a rotated log, of each kind. */
final class SmallArchives {
    private SmallArchives() {}

    static List<byte[]> of(byte[] log) throws IOException {
        return List.of(zip("gc.log", log), tar(log), gzip(tar(log)), zip("logs.zip", zip("gc.log.0.gz", gzip(log))));
    }

    private static byte[] zip(String name, byte[] content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            var entry = new ZipEntry(name);
            entry.setTime(0);
            out.putNextEntry(entry);
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(byte[] log) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new TarArchiveOutputStream(bytes, 512)) {
            for (int part = 0; part < 2; part++) {
                var entry = new TarArchiveEntry("logs/gc.log." + part);
                entry.setModTime(0);
                entry.setSize(log.length / 2);
                out.putArchiveEntry(entry);
                out.write(log, part * (log.length / 2), log.length / 2);
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}
