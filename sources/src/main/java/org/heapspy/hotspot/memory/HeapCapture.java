package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a JVM's heap, in three steps: prepare while the JVM runs, copy while it is frozen, and walk after it
 * resumes. Each step may run on a different thread.
 */
public final class HeapCapture implements AutoCloseable {
    /** Rehearsals let the JIT compile the code that runs during the freeze. */
    private static final int REHEARSALS = 4;

    private static final Duration REHEARSING = Duration.ofMillis(300);
    private static final long TRIAL_BYTES = 32 << 20;
    private static final Duration FOR_EVER = Duration.ofDays(1);
    /** Extra room, since the program keeps allocating between the preparation and the freeze. */
    private static final long LEAST_MARGIN = 32 << 20;

    private final JvmMemory jvm;
    private final CopyPages pages;
    private final KeptPages kept;
    private final ClassDescriptions descriptions;
    private final long[] storages;
    private final CopyingThreads threads;
    private @Nullable HeapSample sample;
    private @Nullable HeapCopy heap;
    private @Nullable VmRoots roots;

    /** A heap's objects and the streams derived from them, before their references are indexed. */
    public record Walked(List<Space> spaces, RawHeap heap) {
        /** Returns the freeze's frame with its spaces replaced by these, and with the objects added. */
        public Frame in(Frame frame, DoubleConsumer progress) {
            return new Frame(
                    frame.safepoint(), frame.counts(), spaces, frame.readings(), null, new JavaHeap(heap, progress));
        }
    }

    /** Refuses if there is no room for a copy of a heap like this one. */
    public HeapCapture(JvmMemory jvm, HeapSample recent) throws IOException {
        this.jvm = jvm;
        pages = new CopyPages((long) HeapCopy.blocksOf(recent.areas()) * CopyPages.BLOCK);
        kept = new KeptPages(jvm.process);
        descriptions = new ClassDescriptions(jvm.tables);
        storages = worded(() -> new GlobalHandles(jvm.tables, new PageCache(jvm.process)).storages());
        threads = new CopyingThreads();
    }

    /** Reads the classes, rehearses the freeze's work on the running JVM, and returns the estimated freeze time. */
    public Duration rehearse(HeapSample recent) throws IOException {
        long rootNanos = Long.MAX_VALUE;
        long end = System.nanoTime() + REHEARSING.toNanos();
        for (int round = 0; round < 2 || (round < REHEARSALS && System.nanoTime() - end < 0); round++) {
            long start = System.nanoTime();
            try {
                readRoots(recent);
            } catch (RuntimeException ignored) {
                // Threads and classes change while the JVM runs, so a rehearsal may read garbage.
            }
            rootNanos = Math.min(rootNanos, System.nanoTime() - start);
        }
        return Duration.ofNanos(rootNanos + worded(() -> (long) (nanosPerByte(recent) * recent.areaBytes())));
    }

    /** Makes the pages ready for a heap like this one. */
    public void touchPages(HeapSample recent) throws IOException {
        long margin = Math.max(LEAST_MARGIN, recent.areaBytes() / 8);
        try {
            pages.touch(HeapCopy.blocksOf(recent.areas()) + (int) (margin / CopyPages.BLOCK));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Copies a frozen JVM's heap, which {@code frozen} describes. Returns false, with no usable copy, on timeout. */
    public boolean copy(HeapSample frozen, Duration limit) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        return worded(() -> {
            var copy = new HeapCopy(jvm.process, pages, frozen.areas());
            List<Runnable> pieces = new ArrayList<>();
            pieces.add(() -> roots = readRoots(frozen));
            for (HeapSample.Area area : frozen.areas()) {
                copy.plan(area.bottom(), area.top(), pieces::add);
            }
            sample = frozen;
            heap = copy;
            return threads.runAll(pieces, Duration.ofNanos(deadline - System.nanoTime()));
        });
    }

    /** Copies without a time limit, for a JVM that the user has paused. */
    void copy(HeapSample frozen) throws IOException {
        copy(frozen, FOR_EVER);
    }

    /** Walks the copied objects. {@code progress} may cancel the walk by throwing. */
    public Walked walk(DoubleConsumer progress) throws IOException {
        HeapSample frozen = requireNonNull(sample);
        VmRoots found = requireNonNull(roots);
        HeapCopy copy = requireNonNull(heap);
        kept.endFreeze(frozen, copy);
        return worded(() -> {
            var copied = new CopiedHeap(found.jvm, frozen, WalkedObjects.in(copy, found, frozen, progress), found);
            var streams = new ObjectStreams(found.jvm, frozen, copied);
            return new Walked(frozen.spaces().stream().map(streams::addTo).toList(), copied);
        });
    }

    @Override
    public void close() {
        threads.close();
    }

    private VmRoots readRoots(HeapSample of) {
        kept.forget();
        var memory = new FrozenMemory(jvm, kept, descriptions);
        CardTable.of(memory).ifPresent(cards -> cards.touch(of));
        return new VmRoots(memory, storages);
    }

    /** Measures the copying speed as the best of three trials. The first trial takes the page faults. */
    private double nanosPerByte(HeapSample recent) {
        var trial = new HeapCopy(jvm.process, pages, recent.areas());
        List<Runnable> pieces = new ArrayList<>();
        long bytes = 0;
        for (HeapSample.Area area : recent.areas()) {
            long part = Math.min(area.top() - area.bottom(), TRIAL_BYTES - bytes);
            trial.plan(area.bottom(), area.bottom() + part, piece -> pieces.add(() -> tryOut(piece)));
            bytes += part;
        }
        long nanos = Long.MAX_VALUE;
        for (int round = 0; round < 3; round++) {
            long start = System.nanoTime();
            threads.runAll(pieces, FOR_EVER);
            nanos = Math.min(nanos, System.nanoTime() - start);
        }
        trial.discard();
        return (double) nanos / Math.max(1, bytes);
    }

    private static void tryOut(HeapCopy.Piece piece) {
        try {
            piece.run();
        } catch (TornReadException ignored) {
            // The running JVM has given this part of its heap back to the system.
        }
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private <T> T worded(Reading<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (TornReadException | UnknownJvmException e) {
            throw new IOException(jvm.process.hasEnded() ? "it has ended" : e.getMessage(), e);
        }
    }
}
