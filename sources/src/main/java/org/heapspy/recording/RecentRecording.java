package org.heapspy.recording;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.storage.OutputFile;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.heapspy.storage.Unchecked;
import org.jspecify.annotations.Nullable;

/** The last minutes of a run, in nameless temporary files of bounded size. For one thread. */
public final class RecentRecording implements Sink, Closeable {
    /** The recording is split into this many parts, and the oldest part is dropped as a whole. */
    private static final int PARTS = 10;

    private static final long MOST_PART_BYTES = 24 << 20;

    private final long partMicros;
    private final long keptMicros;
    private final Deque<Part> parts = new ArrayDeque<>();
    /** Warnings concern the whole run, so they are kept when old parts are dropped. */
    private final List<Warning> warnings = new ArrayList<>();

    private @Nullable Run run;
    private long lastMicros;

    /** A separate recording. The open reader keeps the deleted file alive after the writer has closed it. */
    private record Part(RecordingWriter writer, FileChannel reader, long startMicros) {}

    public RecentRecording(Duration kept) {
        keptMicros = kept.toNanos() / 1000;
        partMicros = keptMicros / PARTS;
    }

    @Override
    public void begin(Run described) {
        run = described;
    }

    @Override
    public void frame(Frame frame) {
        lastMicros = frame.safepoint().timeMicros();
        try {
            Part last = parts.peekLast();
            boolean isFull = last == null
                    || lastMicros - last.startMicros >= partMicros
                    || last.writer.bytes() >= MOST_PART_BYTES;
            // A collection's two pictures stay together.
            if (last == null || (isFull && frame.readings().phase() != Readings.Phase.AFTER)) {
                startPart();
            }
            parts.getLast().writer.frame(frame);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void report(Report report) {
        try {
            if (!parts.isEmpty()) {
                parts.getLast().writer.report(report);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }

    /** Saves the kept parts as one recording, all or nothing, and returns the time that it spans. */
    public Duration saveAs(Path path) throws IOException {
        if (!parts.isEmpty()) {
            parts.getLast().writer.close();
        }
        long spanMicros = parts.isEmpty() ? 0 : lastMicros - parts.getFirst().startMicros;
        try (OutputFile file = OutputFile.open(path)) {
            try (var writer = new RecordingWriter(file.channel(), requireNonNull(run))) {
                for (Warning warning : warnings) {
                    writer.warning(warning);
                }
                for (Part part : parts) {
                    RecordingReader.read(
                            new BufferedInputStream(Channels.newInputStream(part.reader.position(0))), into(writer));
                }
            }
            file.commit();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            startPart();
        }
        return Duration.ofNanos(1000 * spanMicros);
    }

    @Override
    public void close() throws IOException {
        for (Part part : parts) {
            part.reader.close();
            part.writer.close();
        }
    }

    private void startPart() throws IOException {
        if (!parts.isEmpty()) {
            parts.getLast().writer.close();
        }
        Path file = TemporaryFolder.newFile(".heapspy");
        try {
            parts.add(new Part(
                    new RecordingWriter(FileChannel.open(file, StandardOpenOption.WRITE), requireNonNull(run)),
                    FileChannel.open(file),
                    lastMicros));
        } finally {
            Files.delete(file);
        }
        while (parts.size() > 1
                && (isFirstOutdated()
                        || parts.stream().mapToLong(part -> part.writer.bytes()).sum() > PARTS * MOST_PART_BYTES)) {
            parts.remove().reader.close();
        }
    }

    private boolean isFirstOutdated() {
        return lastMicros - parts.stream().skip(1).findFirst().orElseThrow().startMicros >= keptMicros;
    }

    private static Sink into(RecordingWriter writer) {
        return new Sink() {
            @Override
            public void frame(Frame frame) {
                Unchecked.run(() -> writer.frame(frame));
            }

            @Override
            public void report(Report report) {
                Unchecked.run(() -> writer.report(report));
            }
        };
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(TemporaryFolderException.of(cause));
    }
}
