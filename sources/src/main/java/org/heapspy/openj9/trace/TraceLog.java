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
            sink.warning(Warning.of(Warning.Kind.TRACE_BUFFERS_DROPPED).counting(lostBuffers, gaps));
        }
        if (unformatted > 0) {
            sink.warning(
                    templates.isEmpty()
                            ? Warning.of(Warning.Kind.TRACE_WITHOUT_TEMPLATES)
                            : Warning.of(Warning.Kind.TRACE_TEMPLATES_INCOMPLETE)
                                    .counting(unformatted));
        }
        if (!clock.hasClockTime()) {
            sink.warning(Warning.of(Warning.Kind.TRACE_WITHOUT_CLOCK));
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
