package org.heapspy.openj9.verbose;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.heapspy.model.Readings;
import org.heapspy.reading.LocalTimes;
import org.heapspy.reading.LogExtent;
import org.heapspy.reading.LogIds;
import org.heapspy.reading.LogSurvey;
import org.jspecify.annotations.Nullable;

/** Tells whether a file is part of a -verbose:gc log, and which part. */
public final class VerboseGcSurvey implements LogSurvey {
    private static final Set<String> ENTRIES =
            Set.of("exclusive-start", "exclusive-end", "gc-start", "gc-end", "af", "sys", "con");
    /** The header's {@code initialized} has the id 1. */
    private static final long FIRST_ID = 2;

    private final VerboseGcReader reader = new VerboseGcReader(frame -> {});
    private final Tags tags = new Tags(this::take);
    private final LogIds ids = new LogIds();
    private String started = "";
    private Tags.@Nullable Tag first;
    private Tags.@Nullable Tag last;
    private Tags.@Nullable Tag firstPause;
    private Tags.@Nullable Tag lastPause;
    private long firstId = Readings.UNKNOWN;
    private boolean startsVm;
    private long lines;
    private long tagCount;

    @Override
    public void line(String line) {
        if (!reader.isRecognised()) {
            reader.line(line);
        }
        lines++;
        tags.line(line);
    }

    @Override
    public boolean isLog() {
        return reader.isRecognised();
    }

    /** Every file repeats the header, so the header's time is used only for a file with no entries. */
    @Override
    public LogExtent extent() {
        return new LogExtent(
                PendingFrames.FORMAT,
                LogExtent.Clock.DATE,
                micros(first),
                micros(last),
                ids,
                startsVm,
                2 * tagCount > lines,
                first == null ? "" : first.attributes(),
                localTimes());
    }

    private @Nullable LocalTimes localTimes() {
        if (firstPause == null || lastPause == null) {
            return null;
        }
        Optional<LocalDateTime> from = Timestamps.parse(firstPause.text("timestamp"));
        Optional<LocalDateTime> to = Timestamps.parse(lastPause.text("timestamp"));
        return from.isPresent() && to.isPresent()
                ? new LocalTimes(
                        firstId,
                        from.get(),
                        to.get(),
                        Timestamps.sincePause(firstPause).orElse(null))
                : null;
    }

    private void take(Tags.Tag tag) {
        tagCount++;
        if (tag.name().equals("initialized")) {
            started = tag.text("timestamp");
            if (tag.number("id") != Readings.UNKNOWN) {
                ids.add(tag.number("id"));
            }
        } else if (tag.name().equals("gc")) {
            // J9 5.0 numbers each kind of element separately. Only a collection's totalid counts across all kinds.
            countEntry(tag.number("totalid"), 1);
        } else if (tag.attributes().contains(" id=") && !Java5Schema.PAUSES.contains(tag.name())) {
            countEntry(tag.number("id"), FIRST_ID);
        }
        if (ENTRIES.contains(tag.name()) && tag.attributes().contains("timestamp")) {
            first = first == null ? tag : first;
            last = tag;
            if (tag.name().equals("exclusive-start") || Java5Schema.PAUSES.contains(tag.name())) {
                firstPause = firstPause == null ? tag : firstPause;
                lastPause = tag;
            }
        }
    }

    private void countEntry(long id, long firstOfVm) {
        if (id == Readings.UNKNOWN) {
            return;
        }
        if (firstId == Readings.UNKNOWN) {
            firstId = id;
            startsVm = id <= firstOfVm;
        }
        if (id <= firstOfVm) {
            ids.restart();
        }
        ids.add(id);
    }

    private long micros(Tags.@Nullable Tag entry) {
        return Timestamps.parse(entry == null ? started : entry.text("timestamp"))
                .map(time -> ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC)))
                .orElse(0L);
    }
}
