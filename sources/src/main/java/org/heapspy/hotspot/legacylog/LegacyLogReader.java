package org.heapspy.hotspot.legacylog;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.log.LogClock;
import org.heapspy.hotspot.log.StallLines;
import org.heapspy.model.Readings;
import org.heapspy.reading.FailureLines;
import org.heapspy.reading.LineFormat;
import org.heapspy.reading.LinePlace;
import org.heapspy.reading.UnreadLines;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Reads lines that may be the GC log of JDK 7 or 8. */
public final class LegacyLogReader implements LineFormat {
    private static final Pattern AGE = Pattern.compile("- age +(1[0-6]|[1-9]): +(\\d{1,15}) bytes");
    private static final int LONGEST_LINE = 100_000;
    /** Tolerance for stamps that go backwards: another thread's stamp may be printed in front of a pause's own. */
    private static final long MOST_DISORDER_MICROS = 100_000;
    /** How many events to search for a sign of the collector before describing the run, in a log without details. */
    private static final int LOOKAHEAD_EVENTS = 2000;

    private final Sink sink;

    private final JvmFacts jvm = new JvmFacts();
    private final LogClock clock = new LogClock();
    private final LogHeader header = new LogHeader(jvm);
    private final FrameEmitter emitter;
    private final JvmFrameEmitter frames;
    private final LegacyCollections collections;
    private final StallLines stalls;
    private final BracketReader brackets;
    /** Steps that are deferred while later lines may still add to the last pause. */
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    private final UnreadLines unread = new UnreadLines();
    private final Supplier<LinePlace> place;
    private long latestPauseUptime;
    private long latestStopUptime;
    private boolean hasExited;
    private boolean inThreadDump;
    private @Nullable Bracket latestPause;
    private @Nullable LoggedEvent awaitingTrailers;
    private HeapBlock nextBefore = new HeapBlock();
    private @Nullable HeapBlock block;
    private boolean timesAreConcurrent;

    private boolean recognised;
    private long stops;

    /** {@code place} supplies the position of the line being read. */
    public LegacyLogReader(Sink sink, Supplier<LinePlace> place) {
        this.sink = sink;
        this.place = place;
        jvm.assumedJdk = 8;

        emitter = new FrameEmitter(sink);
        frames = new JvmFrameEmitter(emitter, jvm, "gc-log", Gc::events, LegacyLogReader::flagsForMore);
        collections = new LegacyCollections(jvm, frames, clock);
        stalls = new StallLines(frames::report);
        brackets = new BracketReader(new Brackets(), place);
    }

    @Override
    public void line(String line) {
        if (line.length() > LONGEST_LINE) {
            if (line.contains(" secs]")) {
                unread.add(place.get());
            }
            return;
        }
        boolean hasBrackets = line.indexOf('[') >= 0 || line.indexOf(']') >= 0;
        readBetweenBrackets(line);
        if (hasBrackets || brackets.isInPause()) {
            brackets.line(line);
        }
    }

    @Override
    public boolean isRecognised() {
        return recognised;
    }

    @Override
    public boolean isOfAnotherProcess(String line) {
        int stop = line.indexOf(StallLines.STOPPED);
        int bracket = line.indexOf('[');
        if (stop >= 0) {
            return isBefore(Stamp.before(line, stop), latestStopUptime);
        } else if (bracket >= 0 && Bracket.Kind.at(line, bracket + 1) == Bracket.Kind.PAUSE) {
            Stamp stamp = Stamp.before(line, bracket);
            return stamp.uptimeMicros() < 0 ? hasExited : isBefore(stamp, latestPauseUptime);
        }
        return header.startsJvm(line);
    }

    private static boolean isBefore(Stamp stamp, long uptimeMicros) {
        return stamp.uptimeMicros() >= 0 && stamp.uptimeMicros() < uptimeMicros - MOST_DISORDER_MICROS;
    }

    /** Whether a line has looked like a pause. */
    public boolean hasLinesNotUnderstood() {
        return unread.warning().isPresent() || brackets.isInPause();
    }

    @Override
    public void stopLookingAhead() {
        if (!brackets.isInPause() && (awaitingTrailers == null || !awaitingTrailers.lacksSizes())) {
            catchUp();
        }
    }

    @Override
    public void finish() {
        boolean cut = brackets.isInPause() || (awaitingTrailers != null && awaitingTrailers.lacksSizes());
        catchUp();
        collections.reportAll();
        frames.begin(frames.pictures().expected(false));
        if (cut) {
            sink.warning(Warning.of(Warning.Kind.LOG_ENDS_IN_COLLECTION));
        }
        unread.warning().ifPresent(sink::warning);
        header.gaps().forEach(sink::warning);
        if (emitter.frames() == 0) {
            sink.warning(
                    Warning.of(stops > 0 ? Warning.Kind.OLD_LOG_OF_STOPS_ONLY : Warning.Kind.LOG_WITHOUT_COLLECTIONS));
        } else if (!clock.isTicking()) {
            sink.warning(Warning.of(Warning.Kind.OLD_LOG_WITHOUT_CLOCK));
        }
    }

    private void readBetweenBrackets(String line) {
        Matcher age = line.contains("- age") ? AGE.matcher(line) : null;
        FailureLines.kindIn(line).ifPresent(kind -> later(() -> frames.reportFailure(kind, clock.latestMicros())));
        int stop = line.indexOf(StallLines.STOPPED);
        if (age != null && age.find()) {
            Optional.ofNullable(latestPause)
                    .ifPresent(pause ->
                            pause.survivorBytesByAge.put(Integer.valueOf(age.group(1)), Long.valueOf(age.group(2))));
        } else if (line.contains("Heap before GC")) {
            nextBefore = new HeapBlock();
            block = nextBefore;
        } else if (line.contains("Heap after GC")) {
            block = latestPause == null ? null : latestPause.heap.after;
        } else if (line.startsWith("Full thread dump")) {
            inThreadDump = true;
        } else if (line.equals("Heap")) {
            // A JVM describes its heap as it exits, and at the end of a thread dump.
            hasExited = !inThreadDump;
            inThreadDump = false;
        } else if (line.startsWith("}")) {
            block = null;
        } else if (stop >= 0) {
            stop(line, Stamp.before(line, stop));
        } else if (jvm.gc == Gc.SHENANDOAH && line.contains("%): ")) {
            later(() -> stalls.read(line, true, at -> collections.microsOf(Stamp.NONE)));
        } else if (line.startsWith("Trigger: ")) {
            later(() ->
                    collections.triggered(line.substring("Trigger: ".length()).strip()));
        } else if (block != null) {
            block.read(line, jvm);
        } else {
            recognised |= header.read(line) != LogHeader.Line.NONE && jvm.version.matches("1\\.[78].*");
        }
    }

    private void stop(String line, Stamp stamp) {
        // JDK 9 to 11 use the same wording, so one line without a stamp does not identify the format.
        recognised |= ++stops > 2 || stamp.hasTime();
        latestStopUptime = stamp.uptimeMicros();
        later(() -> stalls.read(line, true, at -> collections.microsOf(stamp)));
        if (awaitingTrailers == null && jvm.gc != Gc.UNKNOWN) {
            catchUp();
        }
    }

    private void later(Runnable step) {
        if (waiting.size() >= LOOKAHEAD_EVENTS && recognised) {
            catchUp();
        }
        if (waiting.size() < LOOKAHEAD_EVENTS) {
            waiting.add(step);
        }
    }

    private void catchUp() {
        noteCollector();
        awaitingTrailers = null;
        while (!waiting.isEmpty()) {
            waiting.removeFirst().run();
        }
    }

    private void noteCollector() {
        Optional.ofNullable(awaitingTrailers).ifPresent(event -> jvm.suspect(event.collector()));
    }

    private static String flagsForMore(Gc gc) {
        return gc == Gc.G1 || gc == Gc.SHENANDOAH
                ? ""
                : "-XX:+PrintGCDetails -XX:+PrintHeapAtGC -XX:+PrintGCDateStamps -Xloggc:gc.log";
    }

    private final class Brackets implements BracketReader.Listener {
        @Override
        public void opened(Bracket pause) {
            pause.heap.before = nextBefore;
            nextBefore = new HeapBlock();
            block = null;
            latestPause = pause;
            latestPauseUptime = pause.stamp.uptimeMicros();
            hasExited = false;
        }

        @Override
        public void closed(Bracket bracket) {
            if (bracket.kind == Bracket.Kind.DETAIL) {
                trailer(bracket);
            } else if (bracket.text().endsWith(", start")) {
                jvm.suspect(Gc.SHENANDOAH);
                later(collections::shenandoahLogsStarts);
            } else {
                LoggedEvent.of(bracket).ifPresentOrElse(this::add, () -> broken(bracket.place));
            }
        }

        @Override
        public void broken(LinePlace line) {
            noteCollector();
            awaitingTrailers = null;
            unread.add(line);
        }

        private void trailer(Bracket bracket) {
            if (bracket.startsWith("Times: ") && timesAreConcurrent) {
                timesAreConcurrent = false;
            } else if (bracket.looksLikeAPause()) {
                broken(bracket.place);
            } else if (awaitingTrailers != null) {
                awaitingTrailers.readTrailer(bracket);
            }
        }

        private void add(LoggedEvent event) {
            boolean isPhase = event.kind == LoggedEvent.Kind.PHASE;
            if (!isPhase) {
                noteCollector();
                if (jvm.gc != Gc.UNKNOWN || emitter.hasBegun()) {
                    catchUp();
                }
            }
            // Do not recognise the log by this alone: an application may print "[Concurrent start]" too.
            if (recognised || event.micros != Readings.UNKNOWN || isPhase) {
                recognised = true;
                jvm.suspect(event.collector());
                later(() -> collections.add(event));
                awaitingTrailers = isPhase ? awaitingTrailers : event;
                timesAreConcurrent =
                        isPhase && jvm.gc == Gc.CMS && event.micros != Readings.UNKNOWN && !brackets.isInPause();
            }
        }
    }
}
