package org.heapspy.hotspot.live;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.Regions;
import org.heapspy.hotspot.ShenandoahSample;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/** Pictures of a ZGC or Shenandoah heap, from the JVM's counters. */
final class CounterSampler implements GcLog.Sampler {
    private static final String REGIONS = "sun.gc.shenandoah.regions.";
    private static final Duration REFRESH = Duration.ofMillis(300);
    private final JvmFacts jvm;
    private final Supplier<Optional<Path>> finder;
    private final BooleanSupplier stopping;
    private Optional<Path> file = Optional.empty();

    /** {@code stopping} tells whether the JVM will be frozen at the pause that is being read. */
    CounterSampler(JvmFacts jvm, Supplier<Optional<Path>> finder, BooleanSupplier stopping) {
        this.jvm = jvm;
        this.finder = finder;
        this.stopping = stopping;
    }

    @Override
    public boolean hasRegions() {
        return read().filter(CounterSampler::hasRegions).isPresent();
    }

    @Override
    public @Nullable List<Space> sample(HeapPictures pictures) {
        PerfCounters counters = read().orElse(null);
        if (counters == null) {
            return null;
        } else if (!hasRegions(counters)) {
            return pictures.ofTotals(counters.ofHeap("used"), counters.ofHeap("capacity"));
        }
        PerfCounters shown = stopping.getAsBoolean() ? after(counters) : counters;
        long[] samples = LongStream.range(0, Math.min(Regions.MOST, shown.number(REGIONS + "max_regions")))
                .map(region -> shown.number(REGIONS + "region." + region + ".data"))
                .toArray();
        jvm.regionBytes = shown.number(REGIONS + "region_size") << 10;
        return pictures.ofRegions(
                ShenandoahSample.read(samples, jvm.regionBytes, shown.number(REGIONS + "protocol_version") > 1),
                Accuracy.SAMPLED);
    }

    /** The JVM goes on sampling while it is frozen, so the next sample is the heap at the stop. */
    private PerfCounters after(PerfCounters stale) {
        PerfCounters fresh = stale;
        for (long end = System.nanoTime() + REFRESH.toNanos();
                fresh.number(REGIONS + "timestamp") == stale.number(REGIONS + "timestamp")
                        && System.nanoTime() - end < 0; ) {
            LockSupport.parkNanos(10_000_000);
            fresh = read().orElse(stale);
        }
        return read().orElse(fresh);
    }

    private Optional<PerfCounters> read() {
        file = file.or(finder);
        return file.map(PerfCounters::read)
                .filter(counters -> !counters.numbers().isEmpty());
    }

    private static boolean hasRegions(PerfCounters counters) {
        return counters.number(REGIONS + "max_regions") > 0;
    }
}
