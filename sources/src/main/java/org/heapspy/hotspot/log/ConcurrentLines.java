package org.heapspy.hotspot.log;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.ShenandoahSample;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Makes frames of what ZGC and Shenandoah log: short pauses, the ends of cycles, and samples of regions. */
final class ConcurrentLines {
    private static final Pattern CYCLE =
            Pattern.compile("((?:Garbage|Minor|Major) Collection \\(.{1,60}?\\)\\)?)(?: " + HeapSizes.AMOUNT
                    + "\\(\\d+%\\)->" + HeapSizes.AMOUNT + "\\(\\d+%\\)(?: (\\d{1,9}[.,]\\d{3})s)?| (Aborted)|\\s*$)");
    private static final Pattern CAPACITY = Pattern.compile("(?:[YOyo]: )? *Capacity: +" + HeapSizes.AMOUNT
            + " \\(\\d+%\\)(?: +\\d+M \\(\\d+%\\)){2} +" + HeapSizes.AMOUNT);
    private static final Pattern LIMIT = Pattern.compile("(?:[YOyo]: )? *Max Capacity: " + HeapSizes.AMOUNT);
    private static final Pattern CLEANUP = Pattern.compile("(Concurrent cleanup(?: \\([\\w ]{1,30}\\)){0,3}) "
            + HeapSizes.AMOUNT + "->" + HeapSizes.AMOUNT + "\\(" + HeapSizes.AMOUNT + "\\) (\\d{1,9}[.,]\\d{1,6})ms");
    private static final Pattern SAMPLE_HEADER =
            Pattern.compile("(?:^| )(\\d{6,18}) \\d{1,3} ([1-9]\\d{0,4}) ([1-9]\\d{0,6})( \\d)?\\s*$");

    private static final int MOST_CYCLES = 8;

    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private final FrameOrder order;
    private final LogCollections collections;
    private final GcLog.@Nullable Sampler live;
    private final Map<Long, Cycle> cycles = new LinkedHashMap<>();
    private @Nullable MatchResult sampleHeader;
    private boolean hasSamples;

    /** ZGC runs minor cycles inside major ones, so each keeps its own figures. */
    private static final class Cycle {
        long capacityBefore = Readings.UNKNOWN;
        long capacityAfter = Readings.UNKNOWN;
    }

    ConcurrentLines(JvmFacts jvm, HeapPictures pictures, LogCollections collections, GcLog.@Nullable Sampler live) {
        this.jvm = jvm;
        this.pictures = pictures;
        this.collections = collections;
        order = collections.order();
        this.live = live;
    }

    void pause(PauseLine pause) {
        Readings readings =
                Readings.of(pause.gcId(), Readings.Phase.NONE, pause.name(), collections.causeOf(pause.gcId()));
        order.add(pause.endMicros(), readings.withPause(pause.micros()), live == null ? null : live.sample(pictures));
    }

    /** Tells whether the message is one of these collectors'. */
    boolean read(long gcId, String message, LongSupplier clock) {
        Matcher cycle = message.contains(" Collection (") ? CYCLE.matcher(message) : null;
        Matcher cleanup = message.startsWith("Concurrent cleanup") ? CLEANUP.matcher(message) : null;
        if (cycle != null && cycle.lookingAt()) {
            jvm.suspect(Gc.Z);
            cycle(gcId, cycle, clock.getAsLong());
        } else if (cleanup != null && cleanup.lookingAt()) {
            jvm.suspect(Gc.SHENANDOAH);
            HeapSizes sizes = HeapSizes.of(cleanup.group(2), cleanup.group(3), cleanup.group(4));
            cycleOf(gcId).capacityBefore = sizes.capacity();
            cycleOf(gcId).capacityAfter = sizes.capacity();
            beforeAndAfter(gcId, cleanup.group(1), sizes, clock.getAsLong(), PauseLine.microsOf(cleanup.group(5)));
        } else if (message.contains("Capacity: ")) {
            readCapacity(gcId, message);
        } else {
            return false;
        }
        return true;
    }

    private void readCapacity(long gcId, String message) {
        Matcher found = CAPACITY.matcher(message);
        if (found.lookingAt()) {
            Cycle cycle = cycleOf(gcId);
            cycle.capacityBefore = cycle.capacityBefore < 0 ? HeapSizes.bytes(found.group(1)) : cycle.capacityBefore;
            cycle.capacityAfter = HeapSizes.bytes(found.group(2));
        } else if (found.usePattern(LIMIT).lookingAt()) {
            jvm.limitBytes = HeapSizes.bytes(found.group(1));
        }
    }

    /** Takes a line that ends in a digit, and tells whether it is part of a sample. */
    boolean sample(long gcId, String line, int text, LongSupplier clock) {
        if (jvm.gc != Gc.UNKNOWN && jvm.gc != Gc.SHENANDOAH) {
            return false;
        }
        MatchResult header = sampleHeader;
        Matcher found = SAMPLE_HEADER.matcher(line).region(Math.max(text, line.length() - 60), line.length());
        if (found.find()) {
            sampleHeader = found.toMatchResult();
            return true;
        } else if (header == null) {
            return false;
        }
        long[] samples = new long[Integer.parseInt(header.group(2))];
        var fields = new RowScanner(line, text);
        for (int region = 0; region < samples.length && fields.isSound(); region++) {
            samples[region] = fields.number();
        }
        if (fields.isSound()) {
            sampleHeader = null;
            hasSamples = true;
            jvm.suspect(Gc.SHENANDOAH);
            jvm.regionBytes = Long.parseLong(header.group(3)) << 10;
            jvm.limitBytes = samples.length * jvm.regionBytes;
            order.add(
                    clock.getAsLong(),
                    Readings.of(gcId, Readings.Phase.NONE, Gc.SAMPLE, ""),
                    pictures.ofRegions(
                            ShenandoahSample.read(samples, jvm.regionBytes, header.group(4) != null), Accuracy.EXACT));
        }
        return fields.isSound();
    }

    private void cycle(long gcId, Matcher found, long micros) {
        collections.zgcCycle(gcId, found.group(1), PauseLine.causeIn(found.group(1)));
        if (found.group(2) != null) {
            long length = found.group(4) == null ? 0 : 1000 * PauseLine.microsOf(found.group(4));
            beforeAndAfter(gcId, found.group(1), HeapSizes.of(found.group(2), found.group(3), null), micros, length);
            collections.linesEnd(gcId);
        } else if (found.group(5) != null) {
            cycles.remove(gcId);
            order.abandon(gcId);
            collections.linesEnd(gcId);
        } else {
            cycles.remove(gcId);
            if (live == null) {
                order.reserve(gcId, micros);
            }
        }
    }

    private void beforeAndAfter(long gcId, String name, HeapSizes sizes, long end, long length) {
        String cause = collections.causeOf(gcId);
        Cycle cycle = Objects.requireNonNullElseGet(cycles.remove(gcId), Cycle::new);
        long[] capacity = {cycle.capacityBefore, cycle.capacityAfter};
        for (int side = 0; side < 2; side++) {
            long used = sizes.used(side == 1);
            Readings readings =
                    Readings.of(gcId, side == 1 ? Readings.Phase.AFTER : Readings.Phase.BEFORE, name, cause);
            boolean hasRegions = hasSamples || (live != null && live.hasRegions());
            order.add(
                    side == 1 ? end : end - length,
                    readings.withUse(used, capacity[side]),
                    hasRegions ? null : pictures.ofTotals(used, capacity[side]));
        }
    }

    private Cycle cycleOf(long gcId) {
        if (!cycles.containsKey(gcId) && cycles.size() >= MOST_CYCLES) {
            cycles.remove(cycles.keySet().iterator().next());
        }
        return cycles.computeIfAbsent(gcId, id -> new Cycle());
    }
}
