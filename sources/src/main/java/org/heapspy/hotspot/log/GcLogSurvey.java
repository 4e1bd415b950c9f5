package org.heapspy.hotspot.log;

import static java.util.Objects.requireNonNull;

import org.heapspy.reading.LinePlace;
import org.heapspy.reading.LogExtent;
import org.heapspy.reading.LogIds;
import org.heapspy.reading.LogSurvey;
import org.jspecify.annotations.Nullable;

/** Tells whether a file is part of a unified GC log, and which part. */
public final class GcLogSurvey implements LogSurvey {
    private final LogReader reader = new LogReader(frame -> {}, () -> new LinePlace("", this.lines));
    private final LogIds ids = new LogIds();
    private @Nullable Entry first;
    private @Nullable Entry last;
    private String firstCollection = "";
    private boolean startsVm;
    private long lines;
    private long logLines;
    private long collectionLines;

    /** Parses its decorators lazily, since that is slow and only the first and last lines need it. */
    private record Entry(String line, int decoratorsEnd) {
        LogClock.Stamp stamp() {
            return LogClock.Stamp.of(line, decoratorsEnd);
        }
    }

    @Override
    public void line(String line) {
        if (!reader.isRecognised()) {
            reader.line(line);
        }
        int id = GcLog.idIn(line);
        boolean decorated = line.startsWith("[");
        lines++;
        logLines += id >= 0 || decorated ? 1 : 0;
        if (id >= 0) {
            ids.add(Long.parseLong(line, id + 3, line.indexOf(')', id), 10));
            last = new Entry(line, id);
            if (collectionLines++ == 0) {
                firstCollection = line;
                first = startsVm ? first : last;
            }
        } else if (line.contains("Using ") && GcLog.namesCollector(line)) {
            noteStart(new Entry(line, line.lastIndexOf("Using ")));
        } else if (decorated && collectionLines == 0 && !startsVm && reader.isRecognised()) {
            last = new Entry(line, line.indexOf("] ") + 1);
            first = first == null ? last : first;
        }
    }

    /** A file may hold only the middle of a long table, in which the reader recognises nothing. */
    @Override
    public boolean isLog() {
        return first != null && (reader.isRecognised() || 2 * collectionLines > lines);
    }

    @Override
    public LogExtent extent() {
        LogClock.Stamp from = requireNonNull(first).stamp();
        LogClock.Stamp to = requireNonNull(last).stamp();
        LogExtent.Clock clock = from.kind();
        boolean timed = clock != LogExtent.Clock.NONE;
        return new LogExtent(
                "gc-log",
                clock,
                timed ? from.order() : ids.highest(),
                timed ? to.order() : ids.highest(),
                ids,
                startsVm,
                2 * logLines > lines,
                firstCollection,
                null);
    }

    private void noteStart(Entry start) {
        // An application's own log may also say "Using Serial".
        if (start.decoratorsEnd() > 0 && !start.line().startsWith("] ", start.decoratorsEnd() - 2)) {
            return;
        }
        ids.restart();
        last = start;
        if (collectionLines == 0 && !startsVm) {
            startsVm = true;
            first = start;
        }
    }
}
