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
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.Survival;
import org.heapspy.source.FrozenHeap;
import org.jspecify.annotations.Nullable;

/** One stay of a JVM at a safepoint. Whatever is read is given only if the JVM was still held when the reading ended. */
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
        T from(FrozenMemory memory, DoubleConsumer progress) throws IOException;
    }

    /** {@code evacuation} is of the pause since the hold {@code before}, if both are known. {@code gated} is false once nothing holds the JVM. */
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

    /** Called by the thread that samples, before the JVM goes on. */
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
            // The dummies that fill the gaps will then count as dead objects.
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
        return read(progress, (memory, checked) -> {
            var heap = new CopiedHeap(memory, sample, 0, Long.MAX_VALUE, checked);
            var streams = new ObjectStreams(memory, sample, heap);
            List<Space> spaces = sample.spaces().stream().map(streams::addTo).toList();
            return () -> frameOf(spaces, heap);
        });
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
        return read(
                share -> {},
                (memory, checked) -> frameOf(sample.spaces(), new CopiedHeap(memory, sample, from, to, checked)));
    }

    @Override
    public Optional<Survival> survival(DoubleConsumer progress) throws IOException {
        Evacuation done = evacuation;
        return done == null || !done.copied()
                ? Optional.empty()
                : Optional.of(read(progress, (memory, checked) -> SurvivalCount.of(memory, done, gapsBefore, checked)));
    }

    @Override
    public synchronized void follow(long address) {
        if (!over) {
            follower.start(safepoint(), address);
        }
    }

    private Frame frameOf(List<Space> spaces, RawHeap heap) {
        return new Frame(
                frame.safepoint(), frame.counts(), spaces, frame.readings(), null, new JavaHeap(heap, share -> {}));
    }

    private <T> T read(DoubleConsumer progress, Reading<T> reading) throws IOException {
        if (sample.obstacle() != null) {
            throw new IOException("its objects cannot be walked safely at this safepoint");
        }
        try {
            T read = reading.from(new FrozenMemory(jvm), share -> {
                if (!isOn()) {
                    throw new UncheckedIOException(new ReleasedException(!jvm.isThere()));
                }
                progress.accept(share);
            });
            if (isOn()) {
                return read;
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (TornReadException | UnknownJvmException e) {
            // A JVM that has ended has no memory at all.
            if (isOn() && jvm.isThere()) {
                throw new IOException(e.getMessage(), e);
            }
        }
        throw new ReleasedException(!jvm.isThere());
    }

    private boolean isOn() {
        return !over && gated.getAsBoolean();
    }
}
