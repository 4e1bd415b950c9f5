package org.heapspy.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.ProcessSample;

/**
 * The memory samples of a process. When there are too many, every other sample is dropped. The latest is always kept.
 */
public final class ProcessHistory {
    private static final int MOST_SAMPLES = 512;
    private static final int PARTS = 4;
    private static final int LEAST_FOR_GROWTH = 2 * PARTS;

    private final List<ProcessSample> samples = new ArrayList<>();
    private long stride = 1;
    private long sinceKept;

    /** Growth that continues until the last sample. */
    public record Growth(long bytes, Stretch stretch) {
        public double bytesPerSecond() {
            return 1e6 * bytes / Math.max(1, stretch.micros());
        }
    }

    public void add(ProcessSample sample) {
        if (sinceKept++ % stride != 0) {
            samples.set(samples.size() - 1, sample);
            return;
        } else if (samples.size() == MOST_SAMPLES) {
            List<ProcessSample> halved = IntStream.range(0, MOST_SAMPLES / 2)
                    .mapToObj(pair -> samples.get(2 * pair))
                    .toList();
            samples.clear();
            samples.addAll(halved);
            stride *= 2;
            sinceKept = 1;
        }
        samples.add(sample);
    }

    public List<ProcessSample> all() {
        return List.copyOf(samples);
    }

    Optional<ProcessSample> latest() {
        return samples.isEmpty() ? Optional.empty() : Optional.of(samples.get(samples.size() - 1));
    }

    /** Looks for growth over the whole run, and then over its second half. */
    Optional<Growth> growthOf(ToLongFunction<ProcessSample> bytes, long leastBytes) {
        return Stream.of(samples, samples.subList(samples.size() / 2, samples.size()))
                .flatMap(part -> growthIn(part, bytes).stream())
                .filter(growth -> growth.bytes >= leastBytes)
                .findFirst();
    }

    /** The minimum of each quarter must rise by a similar amount. That rules out a burst, a step and a warm-up. */
    private static Optional<Growth> growthIn(List<ProcessSample> part, ToLongFunction<ProcessSample> bytes) {
        if (part.size() < LEAST_FOR_GROWTH) {
            return Optional.empty();
        }
        List<ProcessSample> lows = IntStream.range(0, PARTS)
                .mapToObj(at -> Collections.min(
                        part.subList(at * part.size() / PARTS, (at + 1) * part.size() / PARTS),
                        Comparator.comparingLong(bytes)))
                .toList();
        long[] low = lows.stream().mapToLong(bytes).toArray();
        long rise = low[PARTS - 1] - low[0];
        ProcessSample first = lows.get(0);
        ProcessSample last = part.get(part.size() - 1);
        return IntStream.range(1, PARTS).allMatch(at -> low[at] - low[at - 1] > rise / (2 * (PARTS - 1)))
                ? Optional.of(new Growth(
                        bytes.applyAsLong(last) - low[0],
                        new Stretch(
                                first.safepoint(), last.safepoint(), first.micros(), last.micros(), last.safepoint())))
                : Optional.empty();
    }
}
