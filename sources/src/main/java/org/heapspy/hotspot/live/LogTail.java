package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.heapspy.reading.Lines;
import org.jspecify.annotations.Nullable;

/** Follows the log that a JVM writes for us. It is a plain file, which can never block the JVM, and is rotated to bound its size. */
final class LogTail implements Closeable {
    /** Each rotated file is small, and is deleted once it is read. There are many, so that heapspy can fall far behind. */
    private static final int ARCHIVES = 256;

    private static final String NAME = "gc.log";
    private final Path file;
    private final Lines lines;
    private @Nullable InputStream in;
    private int archive;
    private boolean overrun;

    LogTail(Path folder, Consumer<String> each) {
        file = folder.resolve(NAME);
        lines = new Lines(each);
    }

    /** Shenandoah would answer {@code gc+region} with samples, which we take from its counters. */
    static LogOutputs.Output outputWithRegions(Path folder, boolean shenandoah) {
        return outputWith(folder, "gc+heap+region=trace,gc+liveness=trace," + (shenandoah ? "" : "gc+region=trace,"));
    }

    /** With no line for each region, which is what costs a JVM time. */
    static LogOutputs.Output outputOfCollections(Path folder) {
        return outputWith(folder, "");
    }

    private static LogOutputs.Output outputWith(Path folder, String regions) {
        return new LogOutputs.Output(
                folder.resolve(NAME),
                "gc*,gc+heap=debug," + regions + "gc+age=trace,gc+jni=debug,safepoint,vmoperation=debug",
                "uptimenanos",
                "filecount=" + ARCHIVES + ",filesize=1m");
    }

    /** Whether the JVM has ever been so far ahead that it may have overwritten what we had yet to read. */
    boolean wasOverrun() {
        return overrun;
    }

    /** The JVM does not report lines that it could not write, so check the disk. */
    boolean isOutOfRoom() {
        return folder().toFile().getUsableSpace() == 0;
    }

    Path folder() {
        return file.resolveSibling(".").normalize();
    }

    /** Reads a little, and tells whether there was anything. */
    boolean readSome() throws IOException {
        InputStream open = in == null ? open() : in;
        in = open;
        if (open == null || lines.read(open) > 0) {
            return open != null;
        } else if (!Files.exists(archived(archive))) {
            return false;
        } else if (lines.read(open) <= 0) {
            overrun |= Files.exists(archived(archive + ARCHIVES - 1));
            close();
            Files.deleteIfExists(archived(archive++));
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        InputStream open = in;
        in = null;
        if (open != null) {
            open.close();
        }
    }

    private @Nullable InputStream open() throws IOException {
        try {
            InputStream current = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS);
            if (!Files.exists(archived(archive))) {
                return current;
            }
            current.close();
            return Files.newInputStream(archived(archive), LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException notYet) {
            return null;
        }
    }

    private Path archived(int number) {
        return Path.of(file + String.format(Locale.ROOT, ".%03d", number % ARCHIVES));
    }
}
