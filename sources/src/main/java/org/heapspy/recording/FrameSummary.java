package org.heapspy.recording;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Limits;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.wire.GarbledException;

/**
 * The part of a frame that can be read without its tiles.
 *
 * @param summaries by {@link #key}
 * @param scriptLine the current line of the running scenario, or 0. It is not stored with a recording's summaries
 */
public record FrameSummary(
        Safepoint safepoint,
        long[] counts,
        Readings readings,
        HeapUse use,
        Map<Integer, long[]> summaries,
        int scriptLine) {
    public static FrameSummary of(Frame frame) {
        Map<Integer, long[]> summaries = new LinkedHashMap<>();
        for (Space space : frame.spaces()) {
            for (int position = 0; position < space.streams().size(); position++) {
                long[] summary = space.streams().get(position).summary();
                if (summary != null) {
                    summaries.put(key(space.id(), position), summary);
                }
            }
        }
        return new FrameSummary(
                frame.safepoint(),
                frame.counts(),
                frame.readings(),
                HeapUse.of(frame),
                summaries,
                frame.objects() instanceof ObjectTable table
                        ? table.collector().orElseThrow().scriptLine()
                        : 0);
    }

    public static int key(int spaceId, int streamPosition) {
        return spaceId * 256 + streamPosition;
    }

    FieldWriter write(FieldWriter out) {
        out.number(safepoint.index())
                .number(safepoint.event())
                .number(safepoint.timeMicros())
                .number(safepoint.elapsedMicros())
                .number(safepoint.compensationMicros())
                .numbers(counts)
                .number(use.used())
                .number(use.capacity())
                .flag(use.inBytes())
                .number(summaries.size());
        summaries.forEach((key, summary) -> out.number(key).numbers(summary));
        boolean hasNone = readings.name().isEmpty() && readings.equals(Readings.NONE);
        out.flag(!hasNone);
        return hasNone
                ? out
                : out.number(readings.gcId())
                        .choice(readings.phase())
                        .text(readings.name())
                        .text(readings.cause())
                        .number(readings.pauseMicros())
                        .number(readings.usedBytes())
                        .number(readings.capacityBytes())
                        .number(readings.limitBytes())
                        .number(readings.allocatedBytes())
                        .number(readings.residentBytes());
    }

    static FrameSummary read(FieldReader in, Run run) throws GarbledException {
        int events = run.traits().has(RunTraits.Feature.ADDS_EVENTS)
                ? Limits.EVENTS
                : run.events().size();
        var safepoint = new Safepoint(
                in.number(), in.count(events - 1, "as an event's number"), in.number(), in.number(), in.number());
        long[] counts = in.numbers();
        var use = new HeapUse(in.number(), in.number(), in.flag());
        Map<Integer, long[]> summaries = new HashMap<>();
        for (int left = in.items(); left > 0; left--) {
            summaries.put((int) in.number(), in.numbers());
        }
        Readings readings = in.flag() ? readReadings(in) : Readings.NONE;
        if (safepoint.event() >= run.events().size() && readings.name().isEmpty()) {
            throw new GarbledException("an event that has no name");
        }
        return new FrameSummary(safepoint, counts, readings, use, summaries, 0);
    }

    private static Readings readReadings(FieldReader in) throws GarbledException {
        Readings.Phase[] phases = Readings.Phase.values();
        return new Readings(
                in.number(),
                phases[in.count(phases.length - 1, "as a phase")],
                in.text(),
                in.text(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.hasMore() ? in.number() : Readings.UNKNOWN);
    }
}
