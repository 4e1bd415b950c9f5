package org.heapspy.recording;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.heapspy.derive.DerivingSink;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.reading.Binary;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** Reads a recording from start to end. After damage it resumes at the next intact key frame. */
public final class RecordingReader {
    private final InputStream in;
    private final Sink sink;
    private final int version;
    private final byte[] header = new byte[RecordHeader.HEADER_BYTES];
    private long offset = FileHeader.BYTES;
    private long damageAt = -1;
    private long lastIndex = -1;

    private RecordingReader(InputStream in, Sink sink, int version) {
        this.version = version;
        this.in = in;
        this.sink = sink;
    }

    public static boolean recognises(byte[] head) {
        return FileHeader.hasMagic(head);
    }

    public static void read(InputStream in, Sink sink) throws IOException {
        int version = FileHeader.check(in.readNBytes(FileHeader.BYTES));
        try (var deriving = new DerivingSink(sink)) {
            read(in, version == 1 ? deriving : sink, version);
        }
    }

    private static void read(InputStream in, Sink sink, int version) throws IOException {
        var reader = new RecordingReader(in, sink, version);
        RecordHeader first = RecordHeader.parse(reader.bytes(RecordHeader.HEADER_BYTES));
        if (first == null || first.kind() != RecordHeader.Kind.RUN) {
            throw new GarbledException("a wrong checksum");
        }
        reader.bytes(first.frontBytes());
        Run run = RunCodec.readRun(first.back(reader.bytes(first.backBytes())));
        sink.begin(run);
        try {
            reader.readRecords(new FrameDecoder(run));
        } catch (EOFException e) {
            if (reader.damageAt < 0) {
                throw e;
            }
        }
        reader.reportDamage(-1);
    }

    private void readRecords(FrameDecoder decoder) throws IOException {
        while (true) {
            RecordHeader record = nextHeader(decoder);
            long start = offset - RecordHeader.HEADER_BYTES;
            byte[] front = bytes(record.frontBytes());
            byte[] back = bytes(record.backBytes());
            try {
                if (record.kind() == RecordHeader.Kind.END) {
                    record.back(back);
                    if (ByteBuffer.wrap(bytes(Long.BYTES)).getLong() != start || in.read() >= 0) {
                        noteDamage(start, decoder);
                    }
                    return;
                } else if (record.kind() == RecordHeader.Kind.WARNING) {
                    sink.warning(RunCodec.readWarning(record.front(front), version));
                } else if (record.kind() == RecordHeader.Kind.REPORTS) {
                    ReportCodec.read(record.back(back)).forEach(sink::report);
                } else if (record.kind() != RecordHeader.Kind.OTHER) {
                    decoder.apply(record.kind(), record.front(front), record.back(back));
                    deliver(decoder.share());
                }
            } catch (GarbledException e) {
                noteDamage(start, decoder);
            }
        }
    }

    private void deliver(Frame frame) {
        reportDamage(frame.safepoint().index());
        lastIndex = frame.safepoint().index();
        sink.frame(frame);
    }

    private RecordHeader nextHeader(FrameDecoder decoder) throws IOException {
        System.arraycopy(bytes(header.length), 0, header, 0, header.length);
        RecordHeader record = RecordHeader.parse(header);
        while (record == null) {
            noteDamage(offset - header.length, decoder);
            System.arraycopy(header, 1, header, 0, header.length - 1);
            header[header.length - 1] = bytes(1)[0];
            record = RecordHeader.parse(header);
        }
        return record;
    }

    private void noteDamage(long at, FrameDecoder decoder) {
        decoder.forget();
        damageAt = damageAt < 0 ? at : damageAt;
    }

    private void reportDamage(long nextIndex) {
        if (damageAt >= 0) {

            sink.warning(Warning.of(Warning.Kind.RECORDING_RECORD_DAMAGED).counting(damageAt, lastIndex, nextIndex));
            damageAt = -1;
        }
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = Binary.exactly(in, count);
        offset += count;
        return bytes;
    }
}
