package org.heapspy.recording;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Defect;
import org.heapspy.model.GcCollection;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.heapspy.wire.GarbledException;

/** The stored form of reports. */
public final class ReportCodec {
    private static final int FACT = 0;
    private static final int ENTRY = 1;
    private static final int CLASSES = 2;
    private static final int METHODS = 3;

    // From here on the fields are in a block, so that a reader can skip an unknown report or field.
    private static final int COLLECTION = 4;
    private static final int STALL = 5;
    private static final int STATUS = 6;
    private static final int BOOKMARK = 7;
    private static final int ALLOCATIONS = 8;
    private static final int PROCESS = 9;
    private static final int ALLOCATION_FAILURE = 10;
    private static final int OLD_OBJECTS = 11;
    private static final int DEFECT = 12;
    private static final int PROCESS_SAMPLE = 13;

    private static final int SMALLEST_COMPRESSED = 512;

    private ReportCodec() {}

    /** Serialises and compresses reports, so that many can be kept in little memory. */
    public static byte[] pack(List<? extends Report> reports) {
        ByteBuffer packed = packed(reports).view();
        byte[] bytes = new byte[packed.limit()];
        packed.get(0, bytes);
        return bytes;
    }

    /** The inverse of {@link #pack}. The input is trusted. */
    public static List<Report> unpack(byte[] packed) {
        try {
            return read(new FieldReader(packed));
        } catch (GarbledException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static FieldWriter packed(List<? extends Report> reports) {
        FieldWriter out = new FieldWriter().number(reports.size());
        reports.forEach(report -> write(report, out));
        // The compressor sets up a large table each time, and a record often has one small report.
        return out.size() < SMALLEST_COMPRESSED ? new FieldWriter().stored(out) : new FieldWriter().compressed(out);
    }

    static List<Report> read(FieldReader back) throws GarbledException {
        FieldReader in = back.decompressed();
        List<Report> reports = new ArrayList<>();
        for (int left = in.items(); left > 0; left--) {
            int code = in.count(Integer.MAX_VALUE, "as a kind of report");
            if (code <= METHODS) {
                reports.add(report(code, in));
            } else {
                inBlock(code, new FieldReader(in.block())).ifPresent(reports::add);
            }
        }
        return reports;
    }

    private static Optional<Report> inBlock(int code, FieldReader in) throws GarbledException {
        return switch (code) {
            case COLLECTION -> Optional.of(CollectionCodec.readCollection(in));
            case STALL -> Optional.of(CollectionCodec.readStall(in));
            case PROCESS -> Optional.of(ProcessCodec.readProcess(in));
            case ALLOCATION_FAILURE -> Optional.of(ProcessCodec.readFailure(in));
            case OLD_OBJECTS -> Optional.of(OldObjectsCodec.read(in));
            case DEFECT -> DefectCodec.read(in);
            case PROCESS_SAMPLE -> Optional.of(ProcessSampleCodec.read(in));
            case STATUS -> Optional.of(new Report.Status(in.choice(Report.ProgramState.class)));
            case BOOKMARK -> Optional.of(new Report.Bookmark(in.number(), in.text()));
            case ALLOCATIONS ->
                Optional.of(new Report.Allocations(in.list(
                        () -> new Report.AllocationSite(in.text(), in.list(in::text), in.number(), in.flag()))));
            default -> Optional.empty();
        };
    }

    private static void write(Report report, FieldWriter out) {
        if (report instanceof GcCollection collection) {
            out.number(COLLECTION).nested(block -> CollectionCodec.write(collection, block));
        } else if (report instanceof Stall stall) {
            out.number(STALL).nested(block -> CollectionCodec.write(stall, block));
        } else if (report instanceof VmProcess process) {
            out.number(PROCESS).nested(block -> ProcessCodec.write(process, block));
        } else if (report instanceof AllocationFailure failure) {
            out.number(ALLOCATION_FAILURE).nested(block -> ProcessCodec.write(failure, block));
        } else if (report instanceof OldObjects old) {
            out.number(OLD_OBJECTS).nested(block -> OldObjectsCodec.write(old, block));
        } else if (report instanceof ProcessSample sample) {
            out.number(PROCESS_SAMPLE).nested(block -> ProcessSampleCodec.write(sample, block));
        } else if (report instanceof Defect defect) {
            out.number(DEFECT).nested(block -> DefectCodec.write(defect, block));
        } else if (report instanceof Report.Status status) {
            out.number(STATUS).nested(block -> block.choice(status.state()));
        } else if (report instanceof Report.Bookmark bookmark) {
            out.number(BOOKMARK)
                    .nested(block -> block.number(bookmark.safepoint()).text(bookmark.note()));
        } else if (report instanceof Report.Allocations all) {
            out.number(ALLOCATIONS)
                    .nested(block -> block.list(
                            all.sites(),
                            site -> block.text(site.className())
                                    .list(site.stack(), block::text)
                                    .number(site.bytes())
                                    .flag(site.humongous())));
        } else if (report instanceof Report.Fact fact) {
            out.number(FACT).text(fact.label()).text(fact.value());
        } else if (report instanceof Report.Entry entry) {
            out.number(ENTRY).number(entry.ticks()).text(entry.time()).number(entry.timeMicros());
            out.text(entry.thread())
                    .text(entry.threadName())
                    .text(entry.id())
                    .text(entry.type())
                    .text(entry.typeName())
                    .number(entry.depth())
                    .text(entry.text());
        } else if (report instanceof Report.Classes classes) {
            out.number(CLASSES)
                    .text(classes.label())
                    .text(classes.note())
                    .flag(classes.partial())
                    .list(
                            classes.rows(),
                            row -> out.text(row.name())
                                    .number(row.instances())
                                    .number(row.bytes())
                                    .number(row.allocated()));
        } else if (report instanceof Report.Methods methods) {
            out.number(METHODS).text(methods.note()).list(methods.rows(), row -> {
                out.text(row.owner()).text(row.name()).text(row.signature());
                out.number(row.calls()).number(row.selfMicros()).number(row.totalMicros());
            });
        }
    }

    private static Report report(int code, FieldReader in) throws GarbledException {
        return switch (code) {
            case FACT -> new Report.Fact(in.text(), in.text());
            case ENTRY ->
                new Report.Entry(
                        in.number(),
                        in.text(),
                        in.number(),
                        in.text(),
                        in.text(),
                        in.text(),
                        in.text(),
                        in.text(),
                        in.count(Integer.MAX_VALUE, "as a depth"),
                        in.text());
            case CLASSES ->
                new Report.Classes(
                        in.text(),
                        in.text(),
                        in.flag(),
                        in.list(() -> new Report.ClassRow(in.text(), in.number(), in.number(), in.number())));
            default ->
                new Report.Methods(
                        in.text(),
                        in.list(() -> new Report.MethodRow(
                                in.text(), in.text(), in.text(), in.number(), in.number(), in.number())));
        };
    }
}
