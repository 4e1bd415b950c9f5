package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.Survival;
import org.heapspy.source.FrozenHeap;
import org.jspecify.annotations.Nullable;

/** One period in which a JVM is frozen at a safepoint. A read succeeds only if the JVM is still frozen when it ends. */
public final class Freeze implements FrozenHeap {
    private final JvmMemory jvm;
    private final ObjectFollower follower;
    private final Frame frame;
    private final HeapSample sample;
    private final @Nullable Evacuation evacuation;
    private final NavigableMap<Long, Long> gapsBefore;
    private final BooleanSupplier gated;
    private NavigableMap<Long, Long> gaps = Collections.emptyNavigableMap();
    private volatile boolean over;

    private interface Reading<T> {
        T get() throws IOException;
    }

    /**
     * {@code evacuation} describes the pause since the freeze {@code before}, if both are known. {@code gated} turns
     * false once the JVM is no longer frozen.
     */
    public Freeze(
            JvmMemory jvm,
            ObjectFollower follower,
            Frame frame,
            HeapSample sample,
            @Nullable Freeze before,
            @Nullable Evacuation evacuation,
            BooleanSupplier gated) {
        this.jvm = jvm;
        this.follower = follower;
        this.frame = frame;
        this.sample = sample;
        this.evacuation = evacuation;
        this.gated = gated;
        gapsBefore = before == null ? Collections.emptyNavigableMap() : before.gaps;
    }

    public HeapSample sample() {
        return sample;
    }

    /** Called by the sampling thread before the JVM resumes. */
    public void end() {
        synchronized (this) {
            over = true;
        }
        follower.leaving();
        try {
            Memory memory = jvm.fresh();
            gaps = sample.obstacle() == null
                    ? new VmThreads(jvm.tables, memory).gaps(new ObjectHeaders(jvm.tables, memory))
                    : gaps;
        } catch (TornReadException | UnknownJvmException ignored) {
            // Without the gaps, their filler objects will count as dead objects.
        }
    }

    @Override
    public long safepoint() {
        return frame.safepoint().index();
    }

    @Override
    public long usedBytes() {
        return sample.usedBytes();
    }

    @Override
    public Optional<Obstacle> obstacle() {
        return Optional.ofNullable(sample.obstacle());
    }

    @Override
    public Copy copy(DoubleConsumer progress) throws IOException {
        HeapCapture.Walked walked = whileFrozen(() -> {
            try (var capture = new HeapCapture(jvm, sample)) {
                capture.copy(sample);
                requireFrozen();
                return capture.walk(checked(progress));
            }
        });
        return () -> walked.in(frame, share -> {});
    }

    @Override
    public List<Extent> extents() {
        return sample.extents();
    }

    @Override
    public Frame withObjectsAround(long address) throws IOException {
        Extent extent = extents().stream()
                .filter(each -> each.has(address))
                .findFirst()
                .orElseThrow(() -> new IOException("the heap has no such tile"));
        long from = extent.startOf(extent.tileOf(address));
        long to = Math.min(from + extent.tileBytes(), extent.start() + extent.bytes());
        RawHeap heap = whileFrozen(() -> {
            var memory = new FrozenMemory(jvm);
            return new CopiedHeap(memory, sample, WalkedObjects.between(memory, sample, from, to), null);
        });
        return new HeapCapture.Walked(sample.spaces(), heap).in(frame, share -> {});
    }

    @Override
    public Optional<Survival> survival(DoubleConsumer progress) throws IOException {
        Evacuation done = evacuation;
        return done == null || !done.copied()
                ? Optional.empty()
                : Optional.of(whileFrozen(
                        () -> SurvivalCount.of(new FrozenMemory(jvm), done, gapsBefore, checked(progress))));
    }

    @Override
    public synchronized void follow(long address) {
        if (!over) {
            follower.start(safepoint(), address);
        }
    }

    private <T> T whileFrozen(Reading<T> reading) throws IOException {
        if (sample.obstacle() != null) {
            throw new IOException("its objects cannot be walked safely at this safepoint");
        }
        try {
            T read = reading.get();
            requireFrozen();
            return read;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (IOException | TornReadException | UnknownJvmException e) {
            // A read also fails if the JVM has resumed or ended, and then that is the error to report.
            throw isOn() && jvm.isThere() ? new IOException(e.getMessage(), e) : new ReleasedException(!jvm.isThere());
        }
    }

    private DoubleConsumer checked(DoubleConsumer progress) {
        return share -> {
            if (!isOn()) {
                throw new UncheckedIOException(new ReleasedException(!jvm.isThere()));
            }
            progress.accept(share);
        };
    }

    private void requireFrozen() throws ReleasedException {
        if (!isOn()) {
            throw new ReleasedException(!jvm.isThere());
        }
    }

    private boolean isOn() {
        return !over && gated.getAsBoolean();
    }
}
