package org.heapspy.hotspot.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.LinePlace;
import org.heapspy.reading.UnreadLines;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Reads lines that may be HotSpot's GC log. */
public final class LogReader implements LineFormat {
    /** How many lines of an excerpt are searched to identify its collector. */
    private static final int LOOKAHEAD_LINES = 20_000;

    /** A JVM logs its heap a few lines before it names its collector. */
    private static final int LINES_BEFORE_LOG = 100;

    private final Sink sink;
    private final FrameEmitter emitter;
    private final JvmFacts jvm = new JvmFacts();
    private final GcLog log;

    // The run is described at its first pause, which in an excerpt may not identify the collector. So a second reader
    // looks ahead.
    private final JvmFacts scouted = new JvmFacts();
    private final GcLog scout;
    private final UnreadLines unread = new UnreadLines();
    private @Nullable Deque<String> heldLines = new ArrayDeque<>();

    /** {@code place} gives the location of the current line. */
    public LogReader(Sink sink, Supplier<LinePlace> place) {
        this.sink = sink;
        emitter = new FrameEmitter(sink);
        Runnable notUnderstood = () -> unread.add(place.get());
        scout = logOf(new FrameEmitter(frame -> {}), scouted, notUnderstood);
        log = logOf(emitter, jvm, () -> {
            if (heldLines == null) {
                notUnderstood.run();
            }
        });
    }

    @Override
    public void line(String written) {
        // A log copied from a terminal has its lines padded with spaces.
        String line = written.stripTrailing();
        Deque<String> held = heldLines;
        if (held == null) {
            log.line(line);
            return;
        }
        scout.line(line);
        held.add(line);
        if (!scout.isRecognised()) {
            if (held.size() > LINES_BEFORE_LOG) {
                held.removeFirst();
            }
        } else if (scouted.gc != Gc.UNKNOWN || held.size() > LOOKAHEAD_LINES) {
            catchUp();
        }
    }

    @Override
    public boolean isRecognised() {
        return scout.isRecognised();
    }

    @Override
    public boolean isOfAnotherProcess(String line) {
        return (heldLines == null ? log : scout).isOfAnotherProcess(line);
    }

    @Override
    public void stopLookingAhead() {
        catchUp();
        log.flush();
    }

    @Override
    public void finish() {
        catchUp();
        List<Warning> warnings = log.finish();
        if (emitter.frames() == 0) {
            sink.warning(Warning.of(
                    log.hasStalls() ? Warning.Kind.LOG_OF_STOPS_ONLY : Warning.Kind.LOG_WITHOUT_COLLECTIONS));
        }
        warnings.stream()
                .filter(warning -> warning.dataLost() || emitter.frames() > 0)
                .forEach(sink::warning);
        unread.warning().ifPresent(sink::warning);
    }

    private void catchUp() {
        Deque<String> held = heldLines;
        if (held != null) {
            jvm.suspect(scouted.gc);
            held.forEach(log::line);
        }
        heldLines = null;
    }

    private static GcLog logOf(FrameEmitter emitter, JvmFacts jvm, Runnable notUnderstood) {
        return new GcLog(
                new JvmFrameEmitter(emitter, jvm, "gc-log", Gc::events, gc -> flagsForMore(gc, jvm)),
                jvm,
                null,
                notUnderstood);
    }

    /** ZGC logs nothing useful beyond {@code gc*}. A known version shows that this is on, since it logs the version. */
    private static String flagsForMore(Gc gc, JvmFacts jvm) {
        return gc == Gc.Z && !jvm.version.isEmpty() ? "" : gc.logFlags();
    }
}
