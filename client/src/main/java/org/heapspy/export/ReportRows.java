package org.heapspy.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.jspecify.annotations.Nullable;

/** Writes the tables that come from a source's reports. */
public final class ReportRows {
    public static final List<String> LOG =
            List.of("ticks", "time", "thread", "id", "type", "depth", "text", "threadName", "typeName");
    public static final List<String> METHODS =
            List.of("class", "method", "signature", "calls", "selfMicros", "totalMicros");

    private ReportRows() {}

    public static List<String> classColumns(boolean compared) {
        return List.of("class", "instances", "bytes", "allocated", "instancesChange", "bytesChange")
                .subList(0, compared ? 6 : 4);
    }

    public static void write(Report.Entry entry, RowWriter out) throws IOException {
        out.row(Arrays.asList(
                entry.ticks(),
                entry.time(),
                entry.thread(),
                entry.id(),
                entry.type(),
                entry.depth(),
                entry.text(),
                entry.threadName().isEmpty() ? null : entry.threadName(),
                entry.typeName().isEmpty() ? null : entry.typeName()));
    }

    public static void write(Report.Methods methods, RowWriter out) throws IOException {
        for (Report.MethodRow row : methods.rows()) {
            out.row(Arrays.asList(
                    row.owner(),
                    row.name(),
                    row.signature(),
                    known(row.calls()),
                    known(row.selfMicros()),
                    known(row.totalMicros())));
        }
    }

    public static void write(Report.@Nullable Classes baseline, Report.Classes sample, RowWriter out)
            throws IOException {
        for (ClassChange change : ClassChange.between(baseline, sample)) {
            Report.ClassRow row = change.now();
            out.row(Arrays.<@Nullable Object>asList(
                            row.name(),
                            known(row.instances()),
                            known(row.bytes()),
                            known(row.allocated()),
                            change.instances(),
                            change.bytes())
                    .subList(0, classColumns(baseline != null).size()));
        }
    }

    public static @Nullable Long known(long figure) {
        return figure == Readings.UNKNOWN ? null : figure;
    }
}
