package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.heapspy.reading.BlockFilter;
import org.heapspy.reading.EndWatcher;
import org.heapspy.reading.GrowthLimit;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Goes through the files in a zip or a tar. */
final class Archives {
    /** Other compression methods need extra libraries, or are obsolete. */
    private static final Set<Integer> METHODS = Set.of(
            ZipMethod.STORED.getCode(),
            ZipMethod.DEFLATED.getCode(),
            ZipMethod.ENHANCED_DEFLATED.getCode(),
            ZipMethod.BZIP2.getCode());

    interface Visitor {
        /** The visitor need not read all of the content, and must not close it. */
        void entry(String name, long modifiedMillis, InputStream content) throws IOException;
    }

    private final GrowthLimit limit;
    private final Visitor visitor;

    Archives(GrowthLimit limit, Visitor visitor) {
        this.limit = limit;
        this.visitor = visitor;
    }

    /** {@code file} is the archive's path if it is directly on disk, or else null. */
    void read(ArchiveFormat format, InputStream in, @Nullable Path file) throws IOException {
        var source = new EndWatcher(CloseShieldInputStream.wrap(in));
        try {
            if (format == ArchiveFormat.TAR) {
                readTar(source);
            } else if (file == null || !readZipByDirectory(file)) {
                readZipInOrder(source);
            }
        } catch (TemporaryFolderException | UnsupportedInputException e) {
            throw e;
        } catch (IOException e) {
            throw source.hasEnded() ? new EOFException() : e;
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new ZipException("a malformed header in the archive");
        }
    }

    /** Uses the central directory, so unrelated files are not unpacked and a damaged entry does not hide the next. */
    private boolean readZipByDirectory(Path file) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file);
                ZipFile zip = directoryOf(channel)) {
            if (zip == null) {
                return false;
            }
            limit.setPackedBytes(channel.size());
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (!entry.isDirectory()) {
                    try (InputStream content = checked(zip, entry)) {
                        visit(entry, limit.layer(content));
                    }
                }
            }
            return true;
        }
    }

    private static @Nullable ZipFile directoryOf(SeekableByteChannel channel) throws IOException {
        try {
            ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get();
            // In a truncated zip, the directory found at the end may belong to a nested jar.
            if (zip.getFirstLocalFileHeaderOffset() == 0 && zip.getEntries().hasMoreElements()) {
                return zip;
            }
            zip.close();
            return null;
        } catch (IOException cutOrDamaged) {
            return null;
        }
    }

    private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        boolean readable = zip.canReadEntryData(entry) && METHODS.contains(entry.getMethod());
        var sum = new CRC32();
        return new BlockFilter(
                readable ? new CheckedInputStream(zip.getInputStream(entry), sum) : InputStream.nullInputStream()) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (!readable) {
                    throw unsupported();
                }
                int count = super.read(into, offset, length);
                if (count < 0) {
                    check(entry, sum);
                }
                return count;
            }
        };
    }

    private void readZipInOrder(EndWatcher source) throws IOException {
        try (var zip = new ZipArchiveInputStream(source, UTF_8.name(), true, true)) {
            for (ZipArchiveEntry entry = nextEntry(zip); entry != null; ) {
                if (!zip.canReadEntryData(entry) || !METHODS.contains(entry.getMethod())) {
                    throw unsupported();
                }
                var sum = new CRC32();
                InputStream content = limit.layer(new CheckedInputStream(zip, sum));
                visit(entry, content);
                content.transferTo(OutputStream.nullOutputStream());
                // An entry's checksum may follow its data.
                ZipArchiveEntry next = nextEntry(zip);
                check(entry, sum);
                entry = next;
            }
        }
        // The library mistakes a truncation between two entries for the end of the archive.
        if (source.hasEnded()) {
            throw new EOFException();
        }
    }

    private static @Nullable ZipArchiveEntry nextEntry(ZipArchiveInputStream zip) throws IOException {
        try {
            return zip.getNextEntry();
        } catch (NoClassDefFoundError e) {
            // The library loads an entry's decompressor, which may be missing, before it reveals the method.
            throw unsupported();
        }
    }

    private void readTar(EndWatcher source) throws IOException {
        try (var tar = new Tar(source)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isCheckSumOK()) {
                    throw new ZipException("a header in the archive with a wrong checksum");
                }
                InputStream content = limit.layer(tar);
                visit(entry, content);
                content.transferTo(OutputStream.nullOutputStream());
            }
            if (!tar.endMarked) {
                throw new EOFException();
            }
        }
        // Read to the end, where the checksum of an enclosing gzip is verified.
        source.transferTo(OutputStream.nullOutputStream());
    }

    private void visit(ArchiveEntry entry, InputStream content) throws IOException {
        if (entry instanceof ZipArchiveEntry zipped && zipped.getMethod() == ZipMethod.BZIP2.getCode()) {
            limit.raiseTo(GrowthLimit.Allowance.STRONG_COMPRESSION);
        }
        if (!entry.isDirectory()) {
            visitor.entry(
                    entry.getName(), entry.getLastModifiedDate().toInstant().toEpochMilli(), content);
        }
    }

    private static void check(ZipArchiveEntry entry, CRC32 sum) throws ZipException {
        if (entry.getCrc() != sum.getValue()) {
            throw new ZipException("a wrong checksum");
        }
    }

    private static UnsupportedInputException unsupported() {
        return new UnsupportedInputException(
                "is encrypted, or packed by a method that heapspy does not read. Unpack it first.");
    }

    private static final class Tar extends TarArchiveInputStream {
        boolean endMarked;

        Tar(InputStream in) {
            super(in, UTF_8.name());
        }

        @Override
        protected boolean isEOFRecord(byte @Nullable [] block) {
            boolean end = super.isEOFRecord(block);
            endMarked |= end && block != null;
            return end;
        }
    }
}
