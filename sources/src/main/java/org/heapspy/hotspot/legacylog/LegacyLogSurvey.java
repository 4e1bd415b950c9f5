package org.heapspy.hotspot.legacylog;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.log.StallLines;
import org.heapspy.reading.LinePlace;
import org.heapspy.reading.LogExtent;
import org.heapspy.reading.LogIds;
import org.heapspy.reading.LogSurvey;
import org.heapspy.reading.UnsupportedInputException;

/** Tells whether a file is part of a GC log of JDK 7 or 8, and which part. */
public final class LegacyLogSurvey implements LogSurvey {
    private static final Pattern EVENT =
            Pattern.compile("\\[(?:Full GC|GC|Pause |CMS-concurrent)|" + StallLines.STOPPED);

    private final LegacyLogReader reader = new LegacyLogReader(frame -> {}, () -> new LinePlace("", this.lines));
    private final OlderLogs older = new OlderLogs();
    private final LogHeader header = new LogHeader(new JvmFacts());
    private final LogIds ids = new LogIds();
    private Stamp first = Stamp.NONE;
    private Stamp last = Stamp.NONE;
    private String firstEntry = "";
    private boolean startsVm;
    private long lines;
    private long logLines;

    @Override
    public void line(String line) {
        lines++;
        if (!reader.isRecognised()) {
            reader.line(line);
            older.line(line);
        }
        Matcher event = line.contains("[") || line.contains("stopped") ? EVENT.matcher(line) : null;
        if (event != null && event.find()) {
            note(line, Stamp.before(line, event.start()));
        } else if (header.read(line) == LogHeader.Line.JVM_STARTS) {
            startsVm |= firstEntry.isEmpty();
            ids.restart();
        }
        logLines +=
                line.contains("secs") || line.startsWith(" ") || line.contains("GC") || line.contains("- age") ? 1 : 0;
    }

    @Override
    public boolean isLog() {
        return reader.isRecognised() && !firstEntry.isEmpty();
    }

    @Override
    public LogExtent extent() {
        LogExtent.Clock clock = first.clocks().kind();
        boolean timed = clock != LogExtent.Clock.NONE;
        return new LogExtent(
                "legacy-gc-log",
                clock,
                timed ? first.clocks().order() : ids.highest(),
                timed ? last.clocks().order() : ids.highest(),
                ids,
                startsVm,
                4 * logLines > lines,
                firstEntry,
                null);
    }

    @Override
    public Optional<UnsupportedInputException> refusal() {
        return older.refusal(reader);
    }

    private void note(String line, Stamp stamp) {
        firstEntry = firstEntry.isEmpty() ? line : firstEntry;
        if (stamp.hasTime()) {
            first = first.hasTime() ? first : stamp;
            last = stamp.clocks().kind() == first.clocks().kind() ? stamp : last;
        }
        if (stamp.gcId() >= 0) {
            ids.add(stamp.gcId());
        }
    }
}
