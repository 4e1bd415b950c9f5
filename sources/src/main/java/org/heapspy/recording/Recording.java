package org.heapspy.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.heapspy.derive.CollectionDeriver;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** A finished recording, opened by its index without reading its frames. */
public record Recording(int version, Run run, List<Warning> warnings, FrameFile frames, long[] reportOffsets) {
    /**
     * Empty if the file is anything else, or is unfinished or damaged: {@link RecordingReader} must then read it from
     * the start.
     */
    public static Optional<Recording> open(Path path) {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        try {
            var file = new FrameFile(FileChannel.open(path));
            try {
                return Optional.of(read(file, Files.size(path)));
            } catch (IOException e) {
                file.close();
                throw e;
            }
        } catch (IOException notIndexed) {
            return Optional.empty();
        }
    }

    /** Whether the file starts like a recording, even a damaged one. */
    public static boolean isOne(Path path) {
        try (InputStream in = Files.isRegularFile(path) ? Files.newInputStream(path) : InputStream.nullInputStream()) {
            return FileHeader.hasMagic(in.readNBytes(FileHeader.BYTES));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Passes on the undamaged reports, and returns whether all were undamaged. */
    public boolean readReports(Consumer<Report> each) {
        boolean sound = true;
        for (long offset : reportOffsets) {
            try {
                ReportCodec.read(frames.back(frames.header(Math.abs(offset)), Math.abs(offset)))
                        .forEach(each);
            } catch (IOException e) {
                sound = false;
            }
        }
        return (version > 1 || deriveCollections(each)) && sound;
    }

    private boolean deriveCollections(Consumer<Report> each) {
        var deriver = new CollectionDeriver(run, each);
        boolean sound = true;
        for (int position = 0; position < frames.frames(); position++) {
            try {
                FrameSummary frame = frames.summary(position, run);
                deriver.add(frame.safepoint(), frame.counts(), frame.readings(), frame::use);
            } catch (IOException e) {
                sound = false;
            }
        }
        deriver.finish();
        return sound;
    }

    static ByteBuffer[] index(FrameFile file, List<Warning> warnings, long[] reportOffsets) {
        FieldWriter out = new FieldWriter().number(file.frames());
        for (int position = 0; position < file.frames(); position++) {
            long distance = file.offset(position) - (position == 0 ? 0 : file.offset(position - 1));
            out.number(file.keyAtOrBefore(position) == position ? -distance : distance);
        }
        out.list(warnings, warning -> RunCodec.write(warning, out)).numbers(reportOffsets);
        return RecordHeader.pack(RecordHeader.Kind.END, new FieldWriter(), out);
    }

    private static Recording read(FrameFile file, long size) throws IOException {
        int version = FileHeader.check(file.read(0, FileHeader.BYTES));
        long end = ByteBuffer.wrap(file.read(size - Long.BYTES, Long.BYTES)).getLong();
        RecordHeader index = end < 0 || end >= size ? null : file.header(end);
        if (index == null || index.kind() != RecordHeader.Kind.END || end + index.length() + Long.BYTES != size) {
            throw new GarbledException("no index");
        }
        FieldReader in = file.back(index, end);
        long offset = 0;
        for (int left = in.items(); left > 0; left--) {
            long distance = in.number();
            offset += Math.abs(distance);
            if (offset <= 0 || offset >= end) {
                throw new GarbledException("an index that points outside its file");
            }
            file.enter(offset, distance < 0);
        }
        List<Warning> warnings = in.list(() -> RunCodec.readWarning(in, version));
        Run run = RunCodec.readRun(file.back(file.header(FileHeader.BYTES), FileHeader.BYTES));
        if (run.events().isEmpty() && file.frames() > 0) {
            throw new GarbledException("safepoints in a run that has no events");
        }
        return new Recording(version, run, warnings, file, in.numbers());
    }
}
