package org.heapspy.openj9.trace;

import java.util.HexFormat;
import java.util.List;
import org.heapspy.model.Report;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Turns tracepoints, in the order of their times, into the entries of a log. */
final class TraceLog {
    private static final List<String> TYPES = List.of(
            "Event",
            "Exception",
            "Entry",
            "Entry (exception)",
            "Exit",
            "Exit (exception)",
            "Memory",
            "Memory (exception)",
            "Debug",
            "Debug (exception)",
            "Performance",
            "Performance (exception)",
            "Assertion",
            "No template",
            "Unknown number");

    private final TraceHeader header;
    private final TraceClock clock;
    private final Templates templates;
    private final Sink sink;

    private long micros;
    private long lostBuffers;
    private long gaps;
    private long unformatted;

    TraceLog(TraceHeader header, TraceClock clock, Templates templates, Sink sink) {
        this.header = header;
        this.clock = clock;
        this.templates = templates;
        this.sink = sink;
    }

    void add(Tracepoint point) {

        if (point.lostBuffers() > 0) {
            gaps++;
            lostBuffers += point.lostBuffers();
            report(
                    point,
                    "",
                    "Gap",
                    "",
                    "  Entries are missing here: the VM dropped " + point.lostBuffers()
                            + (point.lostBuffers() == 1 ? " buffer" : " buffers"));
            return;
        }
        String id = point.id();
        Template template = templates.of(id);
        int type = templates.typeOf(point);
        unformatted += template == null ? 1 : 0;
        report(
                point,
                id,
                String.valueOf(type),
                type < TYPES.size() ? TYPES.get(type) : "",
                template == null ? raw(point) : template.fill(point.reader(), header.pointerBytes));
    }

    void finish() {
        if (gaps > 0) {
            sink.warning(new Warning(
                    Warning.Kind.DROPPED_BY_VM,
                    "The VM lost " + lostBuffers + " buffers, in " + gaps + (gaps == 1 ? " gap" : " gaps")
                            + ", because it traced faster than it could write."));
        }
        if (unformatted > 0) {
            sink.warning(
                    new Warning(
                            Warning.Kind.NO_TEMPLATES,
                            templates.isEmpty()
                                    ? "No templates were found, so the log shows ids and hex. Name the VM's lib folder with --dat, or put its .dat files beside the trace."
                                    : unformatted
                                            + " entries have no template, and show as id and hex. The templates may be of another VM."));
        }
        if (!clock.hasClockTime()) {
            sink.warning(new Warning(
                    Warning.Kind.NO_CLOCK, "This trace's clock tells the order of entries, and not their times."));
        }
    }

    private void report(Tracepoint point, String id, String type, String typeName, String text) {
        micros = Math.max(micros, clock.micros(point.ticks()));
        sink.report(new Report.Entry(
                point.ticks(),
                clock.text(point.ticks()),
                micros,
                "0x" + Long.toHexString(point.thread()),
                point.threadName(),
                id,
                type,
                typeName,
                point.depth(),
                text));
    }

    private static String raw(Tracepoint point) {
        byte[] bytes = new byte[point.arguments().limit()];
        point.reader().get(bytes);
        return (point.id() + " " + HexFormat.of().formatHex(bytes)).strip();
    }
}
