package org.heapspy.hotspot.log;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;

/** Reads the lines on stalls and VM safepoints, which have no GC id. */
public final class StallLines {
    private static final String MILLIS = "(\\d{1,9}[.,]\\d{1,6})";
    private static final Pattern ZGC = Pattern.compile("(Allocation|Relocation) Stall \\((.*)\\) " + MILLIS + "ms");
    private static final Pattern SAFEPOINT =
            Pattern.compile("Reaching safepoint: (\\d{1,18}) ns,.* Total: (\\d{1,18}) ns");
    public static final String STOPPED = "Total time for which application threads were stopped: ";
    private static final Pattern STOP = Pattern.compile(
            STOPPED + "(\\d{1,9}[.,]\\d{1,9}) seconds(?:, Stopping threads took: (\\d{1,9}[.,]\\d{1,9}) seconds)?");
    private static final Pattern PACING = Pattern.compile("(\\d{1,9}) of +\\d+ ms \\( *[\\d.,]+%\\): ([^<].*)");
    private static final Pattern LOCKED_OUT =
            Pattern.compile("Allocation failed\\. Thread stalled by JNI critical section\\. Thread \"(.*)\"");
    private static final int MOST_LOCKED_OUT = 100_000;

    private final Consumer<Stall> stalls;
    private final Map<String, Long> lockedOutSince = new LinkedHashMap<>();

    public StallLines(Consumer<Stall> stalls) {
        this.stalls = stalls;
    }

    /**
     * Tells whether the line is one of these.
     *
     * @param known whether the kind of log is known, since JDK 8 words its VM safepoints as 11 does
     * @param clock gives the time of the line whose message starts at a position
     */
    public boolean read(String line, boolean known, IntToLongFunction clock) {
        if (line.contains("Reaching safepoint: ")) {
            return ifFound(
                    SAFEPOINT,
                    line,
                    found -> stalls.accept(Stall.ofVmSafepoint(
                            clock.applyAsLong(Math.max(0, line.indexOf("Safepoint \""))),
                            microsOfNanos(found.group(1)),
                            microsOfNanos(found.group(2)))));
        } else if (line.contains(STOPPED) && (known || (line.startsWith("[") && line.contains("] " + STOPPED)))) {
            return ifFound(
                    STOP,
                    line,
                    found -> stalls.accept(Stall.ofVmSafepoint(
                            clock.applyAsLong(found.start()),
                            found.group(2) == null ? Readings.UNKNOWN : microsOfSeconds(found.group(2)),
                            microsOfSeconds(found.group(1)))));
        } else if (line.contains(" Stall (")) {
            return ifFound(
                    ZGC,
                    line,
                    found -> stalls.accept(Stall.endingAt(
                            found.group(1).equals("Allocation") ? Stall.Kind.ALLOCATION : Stall.Kind.RELOCATION,
                            clock.applyAsLong(found.start()),
                            PauseLine.microsOf(found.group(3)),
                            found.group(2))));
        } else if (known && line.contains("%): ")) {
            return ifFound(PACING, line, found -> pacing(found, clock.applyAsLong(found.start())));
        }
        return known && line.contains("critical section") && gcLocker(line, clock);
    }

    /** Shenandoah adds up each thread's delays over a cycle, in whole milliseconds. */
    private void pacing(Matcher found, long end) {
        long micros = 1000 * Long.parseLong(found.group(1));
        if (micros > 0) {
            stalls.accept(Stall.endingAt(
                    Stall.Kind.PACING, end, micros, found.group(2).strip()));
        }
    }

    private boolean gcLocker(String line, IntToLongFunction clock) {
        int released = line.indexOf("Performing GC after exiting critical section");
        if (released < 0) {
            return lockedOutSince.size() < MOST_LOCKED_OUT
                    && ifFound(
                            LOCKED_OUT,
                            line,
                            found -> lockedOutSince.putIfAbsent(found.group(1), clock.applyAsLong(found.start())));
        }
        long end = clock.applyAsLong(released);
        lockedOutSince.forEach((thread, since) ->
                stalls.accept(Stall.endingAt(Stall.Kind.GC_LOCKER, end, Math.max(0, end - since), thread)));
        lockedOutSince.clear();
        return true;
    }

    private static boolean ifFound(Pattern pattern, String line, Consumer<Matcher> action) {
        Matcher matcher = pattern.matcher(line);
        boolean found = matcher.find();
        if (found) {
            action.accept(matcher);
        }
        return found;
    }

    private static long microsOfNanos(String nanos) {
        return (Long.parseLong(nanos) + 500) / 1000;
    }

    private static long microsOfSeconds(String seconds) {
        return new BigDecimal(seconds.replace(',', '.'))
                .movePointRight(6)
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
    }
}
