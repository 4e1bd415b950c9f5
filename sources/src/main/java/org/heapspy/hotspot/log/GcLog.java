package org.heapspy.hotspot.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.reading.FailureLines;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Reads a unified GC log a line at a time. It goes by the messages, since the decorators may be any or none. */
public final class GcLog {
    private static final Pattern STARTUP = Pattern.compile("(?:^|[] ] ?)(?:"
            + "Using (G1|Shenandoah|The Z Garbage Collector|Parallel|Serial|Concurrent Mark Sweep|Epsilon(?: GC)?)\\s*$"
            + "|Version: (\\d\\S{0,60}) \\((?:release|fastdebug|slowdebug|debug)\\)"
            + "|Heap [Rr]egion [Ss]ize: " + HeapSizes.AMOUNT
            + "|(?:(?<!Soft )Max Capacity:|Maximum heap) " + HeapSizes.AMOUNT
            + "|Heap address: 0x\\p{XDigit}+, size: (\\d{1,9}) MB"
            + "|Trigger(?: \\(\\w+\\))?: (.+)"
            + "|Memory: (\\d{1,12}[KMG])\\s*$"
            + "|jvm_args: (.+))");

    private static final Pattern DROPPED = Pattern.compile("(\\d{1,10}) messages dropped due to async logging");
    private static final int LONGEST_MESSAGE = 600;
    private static final int MOST_NAMES = 256;
    /** The ids of overlapping cycles, and of nested pauses, differ by less than this. */
    private static final int RECENT_IDS = 64;

    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final LogCollections collections;
    private final StallLines stalls;
    private final PauseLines pauses;
    private final ConcurrentLines concurrent;
    private final LogClock clock = new LogClock();
    private final Runnable notUnderstood;
    /** The keys of recent single-pause collections: twice the id, plus 1 for a full collection. */
    private final long[] endedKeys = new long[2 * RECENT_IDS];

    private long repeated;
    private final IdLine current = new IdLine();

    // These lambdas are allocated once. They parse the time lazily, since most lines never need it.
    private final LongUnaryOperator timeOfPause = this::microsOfLine;
    private final LongSupplier time = this::microsOfLine;
    private final Runnable noteTime = this::microsOfLine;
    private boolean recognised;

    private boolean jvmSeen;
    private final Map<String, String> causeByName = new HashMap<>();
    private long lastId = -1;
    private long dropped;
    private boolean hasPauses;
    private boolean hasStalls;

    /** Looks at a running JVM's heap, for the pauses whose lines tell nothing of it. */
    public interface Sampler {
        boolean hasRegions();

        @Nullable
        List<Space> sample(HeapPictures pictures);
    }

    public GcLog(JvmFrameEmitter frames, JvmFacts jvm, @Nullable Sampler live) {
        this(frames, jvm, live, () -> {});
    }

    /**
     * {@code notUnderstood} is called when the current line looks like the end of a collection but cannot be parsed.
     */
    GcLog(JvmFrameEmitter frames, JvmFacts jvm, @Nullable Sampler live, Runnable notUnderstood) {
        this.notUnderstood = notUnderstood;
        Arrays.fill(endedKeys, -1);
        this.frames = frames;
        this.jvm = jvm;
        collections = new LogCollections(jvm, frames, this::flushPauses);
        stalls = new StallLines(frames::report);
        pauses = new PauseLines(jvm, frames.pictures(), new NestedPauses(collections));
        concurrent = new ConcurrentLines(jvm, frames.pictures(), collections, live);
    }

    /** Where {@code GC(n) } begins, or -1. */
    public static int idIn(String line) {
        var parsed = new IdLine();
        parsed.read(line);
        return parsed.idAt;
    }

    static boolean namesCollector(String line) {
        Matcher found = STARTUP.matcher(line);
        return line.length() <= LONGEST_MESSAGE && found.find() && found.group(1) != null;
    }

    /** Whether a line is one of those that a JVM logs once, as it starts. */
    public static boolean tellsOfStart(String line) {
        Matcher found = mayTellOfStartup(line) && line.length() <= LONGEST_MESSAGE ? STARTUP.matcher(line) : null;
        // An application may also log "Using Serial", but not after the JVM's decorators or at the start of a line.
        return found != null
                && found.find()
                && found.group(6) == null
                && (found.start() == 0 || line.charAt(found.start()) == ']' || line.contains("] Heap Max"));
    }

    /**
     * A JVM may log its heap before it names its collector. If its startup lines are missing, a new process shows as a
     * time or an id that goes backwards.
     */
    boolean isOfAnotherProcess(String line) {
        if (!current.read(line)) {
            if (tellsOfStart(line) && isStampedLikeTheLog(line)) {
                return lastId >= 0 || (jvmSeen && namesCollector(line));
            }
            return lastId < 0
                    && line.startsWith("[")
                    && clock.runsBackwardsAt(LogClock.Stamp.of(line, line.indexOf("] ") + 1), false);
        }
        long gcId = current.gcId;
        return gcId != lastId
                && (clock.runsBackwardsAt(current.stamp(), gcId == 0)
                        || (lastId > RECENT_IDS && gcId == 0 && line.contains("GC(0) Pause Young")));
    }

    /** Whether any line so far belongs to a unified GC log. */
    public boolean isRecognised() {
        return recognised;
    }

    boolean hasStalls() {
        return hasStalls;
    }

    public void line(String line) {
        if (!current.read(line)) {
            withoutId(line);
            return;
        }
        int text = current.messageAt;
        long gcId = current.gcId;
        if (line.startsWith("|", text)) {
            pauses.row(gcId, line, text);
        } else if (jvm.gc == Gc.G1 && line.startsWith("  ", text) && line.endsWith("ms")) {
            // Skip the times of a pause's phases. They are a third of a log, and are not used.
            return;
        } else if (isSample(gcId, line, current.idAt, text)) {
            return;
        } else if (line.length() - text <= LONGEST_MESSAGE) {
            withId(gcId, line.substring(text));
        } else {
            noteIfEnding(line);
        }
    }

    private void noteIfEnding(String text) {
        if ((text.contains("Pause") || text.contains(" Collection (")) && PauseLine.hasFigures(text)) {
            notUnderstood.run();
        }
    }

    private void noteIfRepeated(PauseLine pause) {
        long key = 2 * pause.gcId() + (pause.isFull() ? 1 : 0);
        int slot = (int) (key % endedKeys.length);
        repeated += endedKeys[slot] == key ? 1 : 0;
        endedKeys[slot] = key;
    }

    /** Called when a VM safepoint is over, so that nothing more about its pause will come. */
    public void flush() {
        pauses.flush();
        collections.reportEnded();
    }

    /** Called when the run is over, or is no longer watched. */
    public void reportAll() {
        pauses.flush();
        collections.reportAll();
    }

    /** Present once asynchronous logging has dropped any messages. */
    public Optional<Warning> droppedMessages() {
        return dropped == 0
                ? Optional.empty()
                : Optional.of(Warning.of(Warning.Kind.LOG_MESSAGES_DROPPED).counting(dropped));
    }

    /** Reports the remaining collections, and returns the warnings about the whole log. */
    List<Warning> finish() {
        reportAll();
        frames.begin(frames.pictures().expected(false));
        List<Warning> warnings = new ArrayList<>();
        if (pauses.open() >= 0) {
            warnings.add(Warning.of(Warning.Kind.LOG_ENDS_IN_COLLECTION).counting(pauses.open()));
        }
        droppedMessages().ifPresent(warnings::add);
        if (!hasPauses) {
            warnings.add(Warning.of(Warning.Kind.LOG_WITHOUT_PAUSES));
        }
        if (repeated > 0) {
            warnings.add(Warning.of(Warning.Kind.LOG_OF_MIXED_PROCESSES).counting(repeated));
        }
        if (!clock.isTicking()) {
            warnings.add(Warning.of(Warning.Kind.LOG_WITHOUT_CLOCK));
        }
        return warnings;
    }

    private void withId(long gcId, String message) {
        PauseLine pause = PauseLine.of(gcId, message, timeOfPause);
        if (pause != null) {
            jvm.gc = jvm.gc == Gc.UNKNOWN ? pause.collector() : jvm.gc;
            recognised = true;
            hasPauses = true;
            if (pause.isWholeCollection()) {
                noteIfRepeated(pause);
            }
            String cause = causeIn(pause.name());
            collections.pause(pause, cause);
            if (pause.sizes() == null) {
                pauses.forget(gcId);
                concurrent.pause(pause);
            } else {
                // Shenandoah's brackets name a phase or a generation, and never a cause.
                pauses.end(pause, jvm.gc == Gc.SHENANDOAH ? collections.causeOf(gcId) : cause);
            }
        } else {
            collections.read(gcId, message, noteTime);
            if (jvm.gc == Gc.G1 && CollectionDetails.isRoutineOfG1(message)) {
                pauses.readRoutineOfG1(gcId, message);
                recognised |= pauses.open() >= 0;
            } else if (concurrent.read(gcId, message, time)) {
                recognised = true;
            } else if (jvm.gc == Gc.SHENANDOAH
                    && (message.contains("upgrading to Full GC") || message.contains("Upgrade To Full GC"))) {
                collections.assembler().nextDegeneratedIsFull();
            } else {
                pauses.read(gcId, message);
                recognised |= pauses.open() >= 0;
                noteIfEnding(message);
            }
        }
        lastId = recognised ? gcId : lastId;
    }

    private String causeIn(String name) {
        if (causeByName.size() == MOST_NAMES) {
            causeByName.clear();
        }
        return causeByName.computeIfAbsent(name, PauseLine::causeIn);
    }

    private void withoutId(String line) {
        int change = line.indexOf("G1HR");
        if (change >= 0) {
            pauses.g1().change(line.substring(change), false);
            return;
        }
        int text = line.lastIndexOf(']') + 1;
        if (isSample(Readings.UNKNOWN, line, text, text)) {
            return;
        }
        Optional<AllocationFailure.Kind> failure = FailureLines.kindIn(line);
        if (failure.isPresent()) {
            frames.reportFailure(failure.get(), clock.latestMicros());
            return;
        } else if (line.contains("GC(")) {
            noteIfEnding(line);
        } else if (line.contains("full compaction clearing soft references")) {
            collections.assembler().nextFullIsLastResort();
        }
        if (line.length() > LONGEST_MESSAGE) {
            return;
        }
        if (stalls.read(line, recognised, at -> micros(LogClock.Stamp.of(line, at), 0))) {
            recognised = true;
            hasStalls = true;
            return;
        } else if (jvm.gc == Gc.SHENANDOAH && line.contains("Metaspace: ")) {
            collections.metaspaceAfterCycle(line.substring(line.indexOf("Metaspace: ")));
            return;
        }
        Matcher drop = line.contains("messages dropped") ? DROPPED.matcher(line) : null;
        if (drop != null && drop.find()) {
            dropped += Long.parseLong(drop.group(1));
            pauses.messagesDropped();
            return;
        }
        Matcher found = mayTellOfStartup(line) ? STARTUP.matcher(line) : null;
        if (found != null && found.find() && (found.group(6) != null || isStampedLikeTheLog(line))) {
            startup(found, line);
        }
    }

    /** The program's own output may also say "Using Serial" or "Memory: 512M". */
    private boolean isStampedLikeTheLog(String line) {
        return !clock.isTicking()
                || LogClock.Stamp.of(line, line.lastIndexOf("] ") + 1).order() >= 0;
    }

    private static boolean mayTellOfStartup(String line) {
        return line.contains("Using ")
                || line.contains("Version: ")
                || line.contains("Heap ")
                || line.contains("Max")
                || line.contains("Trigger")
                || line.contains("Memory: ")
                || line.contains("jvm_args: ");
    }

    private void startup(Matcher found, String line) {
        if (found.group(1) != null) {

            pauses.g1().jvmStarts();
            jvm.gc = Gc.named(found.group(1));
            clock.jvmStarts(LogClock.Stamp.of(line, line.lastIndexOf("Using ")));
            jvm.started = jvm.started == null ? clock.started() : jvm.started;
            jvmSeen = true;
            recognised = true;
        } else if (found.group(2) != null) {
            jvm.version = found.group(2);
        } else if (found.group(3) != null) {
            jvm.regionBytes = HeapSizes.bytes(found.group(3));
        } else if (found.group(6) != null) {
            collections.assembler().triggered(found.group(6).strip());
        } else if (found.group(7) != null) {
            jvm.memoryBytes = HeapSizes.bytes(found.group(7));
        } else if (found.group(8) != null) {
            jvm.readOptions(found.group(8));
        } else {
            jvm.limitBytes = HeapSizes.bytes(found.group(4) != null ? found.group(4) : found.group(5) + "M");
        }
    }

    private boolean isSample(long gcId, String line, int decoratorsEnd, int text) {
        int first = line.startsWith(" ", text) ? text + 1 : text;
        boolean sample = first < line.length()
                && Digits.isDigit(line.charAt(first))
                && concurrent.sample(gcId, line, text, () -> micros(LogClock.Stamp.of(line, decoratorsEnd), 0));
        recognised |= sample && jvm.gc == Gc.SHENANDOAH;
        return sample;
    }

    private void flushPauses() {
        pauses.flush();
    }

    /** The current line's time. The line's collection is extended to include it. */
    private long microsOfLine(long pauseMicros) {
        long micros = micros(current.stamp(), pauseMicros);
        collections.timed(current.gcId, micros, clock.epochMillis());
        return micros;
    }

    private long microsOfLine() {
        return microsOfLine(0);
    }

    private long micros(LogClock.Stamp stamp, long pauseMicros) {
        long micros = clock.micros(stamp, pauseMicros);
        jvm.started = jvm.started == null ? clock.started() : jvm.started;
        return micros;
    }
}
