package org.heapspy.hotspot.log;

import java.util.List;
import org.heapspy.compose.Chronicle;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.Jvm;
import org.heapspy.hotspot.Story;
import org.heapspy.reading.LineFormat;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Reads lines that may be HotSpot's GC log. */
public final class LogReader implements LineFormat {
    private final Sink sink;
    private final Chronicle chronicle;
    private final GcLog log;

    public LogReader(Sink sink) {
        this.sink = sink;
        chronicle = new Chronicle(sink);
        var jvm = new Jvm();
        log = new GcLog(new Story(chronicle, jvm, "gc-log", Gc::events, gc -> flagsForMore(gc, jvm)), jvm, null);
    }

    @Override
    public void line(String line) {
        log.line(line);
    }

    @Override
    public boolean isRecognised() {
        return log.isRecognised();
    }

    public boolean isFromBeforeJdk9() {
        return log.isFromBeforeJdk9();
    }

    @Override
    public void finish() {
        List<Warning> warnings = log.finish();
        if (chronicle.frames() == 0) {
            sink.warning(new Warning(
                    Warning.Kind.NO_COLLECTIONS,
                    "This is a GC log with no collections yet. Open it again when the JVM has collected."));
        }
        warnings.stream()
                .filter(warning -> warning.dataLost() || chronicle.frames() > 0)
                .forEach(sink::warning);
    }

    /** ZGC has nothing more to give than {@code gc*}, which starts by naming the version. */
    private static String flagsForMore(Gc gc, Jvm jvm) {
        return gc == Gc.Z && !jvm.version.isEmpty() ? "" : gc.logFlags();
    }
}
