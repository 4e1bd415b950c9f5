package org.heapspy.hotspot.log;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.heapspy.compose.Chronicle;
import org.heapspy.compose.Lines;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.Jvm;
import org.heapspy.hotspot.Story;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Reads a file that may be a GC log. */
public final class LogReader {
    /** So much may come before the first line of the log. */
    private static final long MOST_STRAY_BYTES = 64 << 20;

    /** What the file turned out to be. */
    public enum Verdict {
        GC_LOG,
        BEFORE_JDK_9,
        SOMETHING_ELSE
    }

    private LogReader() {}

    /** {@code between} is called often, and may stop the reading by throwing. */
    public static Verdict read(InputStream in, Sink sink, Runnable between) throws IOException {
        var chronicle = new Chronicle(sink);
        var jvm = new Jvm();
        var log = new GcLog(new Story(chronicle, jvm, "gc-log", Gc::events, gc -> flagsForMore(gc, jvm)), jvm, null);
        var lines = new Lines(log::line);
        try {
            long stray = 0;
            for (int count = 0; count >= 0 && stray < MOST_STRAY_BYTES; count = lines.read(in)) {
                stray += log.isRecognised() ? 0 : count;
                between.run();
            }
            lines.finish();
        } catch (IOException e) {
            if (log.isRecognised()) {
                log.finish();
            }
            throw e;
        }
        if (!log.isRecognised()) {
            return log.isFromBeforeJdk9() ? Verdict.BEFORE_JDK_9 : Verdict.SOMETHING_ELSE;
        }
        List<Warning> warnings = log.finish();
        if (chronicle.frames() == 0) {
            sink.warning(Warning.note(
                    "This is a GC log with no collections yet. Open it again when the JVM has collected."));
        }
        warnings.stream()
                .filter(warning -> warning.dataLost() || chronicle.frames() > 0)
                .forEach(sink::warning);
        return Verdict.GC_LOG;
    }

    /** ZGC has nothing more to give than {@code gc*}, which starts by naming the version. */
    private static String flagsForMore(Gc gc, Jvm jvm) {
        return gc == Gc.Z && !jvm.version.isEmpty() ? "" : gc.logFlags();
    }
}
