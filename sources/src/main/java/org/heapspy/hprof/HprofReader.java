package org.heapspy.hprof;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.reading.UntilFault;
import org.heapspy.source.Sink;
import org.heapspy.storage.IndexCache;
import org.heapspy.storage.KeptColumns;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Reads a heap dump. */
public final class HprofReader {
    private static final byte[] MAGIC = "JAVA PROFILE 1.0".getBytes(StandardCharsets.US_ASCII);
    private static final double SHARE_OF_OBJECTS = 0.65;

    private HprofReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, MAGIC);
    }

    /** {@code between} is called often, and may stop it by throwing. */
    public static void read(InputStream in, Path path, IndexCache cache, Sink sink, Runnable between)
            throws IOException {
        KeptColumns store = cache.storeFor(path);
        if (isPlain(path)) {
            // The channel stays open, since the graph keeps checking the file's length. Its cleaner closes it.
            read(DumpFile.map(FileChannel.open(path), false), null, store, sink, between);
            return;
        }
        try (FileChannel channel = TemporaryFolder.openFile(".hprof")) {
            Optional<IOException> fault = copy(in, channel, between);
            read(DumpFile.map(channel, true), fault.orElse(null), store, sink, between);
        }
    }

    /** {@code cut} is the error that truncated the file, if any. */
    static void read(DumpFile file, @Nullable IOException cut, KeptColumns store, Sink sink, Runnable between)
            throws IOException {
        DoubleConsumer progress = share -> {
            between.run();
            sink.progress(share);
        };
        var fault = new DumpFault();
        Optional.ofNullable(cut).ifPresent(fault::note);
        try {
            file.whileUnchanged(() -> index(file, fault, store, progress)).emit(sink);
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof TemporaryFolderException full ? full : new IOException(e.getMessage(), e);
        } catch (UnsupportedInputException e) {
            store.forget();
            throw e;
        }
        if (fault.get().isPresent()) {
            throw fault.get().get();
        }
    }

    private static DumpFrame index(DumpFile file, DumpFault fault, KeptColumns store, DoubleConsumer progress)
            throws IOException {
        var records = new DumpRecords(file, fault);
        var objects = new DumpObjects(records, fault, store, share -> progress.accept(SHARE_OF_OBJECTS * share));
        var heap = new JavaHeap(
                new DumpHeap(records, objects, store, fault.get().isEmpty()),
                share -> progress.accept(SHARE_OF_OBJECTS + (1 - SHARE_OF_OBJECTS) * share));
        return new DumpFrame(heap, objects, file.takenMillis);
    }

    private static boolean isPlain(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream raw = Files.newInputStream(path)) {
            return Arrays.equals(raw.readNBytes(MAGIC.length), MAGIC);
        }
    }

    /** Returns the error that ended the copy early, if any. */
    private static Optional<IOException> copy(InputStream in, FileChannel to, Runnable between) throws IOException {
        var whole = new UntilFault(in);
        OutputStream out = Channels.newOutputStream(to);
        byte[] block = new byte[1 << 20];
        for (int count; (count = whole.readNBytes(block, 0, block.length)) > 0; between.run()) {
            try {
                out.write(block, 0, count);
            } catch (IOException e) {
                throw new TemporaryFolderException(e);
            }
        }
        return whole.fault();
    }
}
