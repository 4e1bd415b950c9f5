package org.heapspy.openj9.trace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.reading.Spool;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Reads a binary trace. Its buffers are unordered, so frames and log entries are emitted only at the end. */
public final class XtraceReader {

    private XtraceReader() {}

    public static boolean recognises(byte[] head) {
        return TraceHeader.recognises(head);
    }

    /**
     * Reads the content of a file.
     *
     * @param folder where the templates are, or null if they are beside the file
     * @param between is called often, and may stop the reading by throwing
     */
    public static void read(InputStream in, Path file, @Nullable Path folder, Sink sink, Runnable between)
            throws IOException {
        var header = new TraceHeader(in);
        Templates templates = folder == null ? Templates.beside(file) : Templates.named(folder);
        try (var spool = new Spool()) {
            var buffers = new Buffers(header);
            IOException fault = Spool.readAll(() -> buffers.readNext(in, spool), between);
            ByteBuffer contents = spool.contents().order(header.order);
            TraceClock clock = buffers.clock();
            var timeline = new GcTimeline(header, clock);
            buffers.merge(contents, point -> 0, timeline::add, between);
            Map<String, String> facts = header.facts();
            facts.put("Templates", templates.origin());
            RunTraits traits = RunTraits.of(RunTraits.Origin.OPENJ9)
                    .withTemplates(templates.isEmpty() ? RunTraits.Templates.MISSING : RunTraits.Templates.FOUND)
                    .startedAt(clock.hasClockTime() && header.startMillis > 0 ? header.startMillis : Readings.UNKNOWN);
            timeline.emit(facts, traits, sink);
            var log = new TraceLog(header, clock, templates, sink);
            buffers.merge(contents, templates::typeOf, log::add, between);
            log.finish();
            buffers.warnings().forEach(sink::warning);
            if (fault != null) {
                throw fault;
            }
        }
    }
}
