package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.memory.Evacuation;
import org.heapspy.hotspot.memory.Freeze;
import org.heapspy.hotspot.memory.HeapSample;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.ObjectFollower;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Sighting;
import org.heapspy.model.Space;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.HeapWalker;
import org.jspecify.annotations.Nullable;

/** Makes frames from a JVM's memory: samples while it runs, a picture for each pause in its log, and one at each freeze. */
final class MemoryWatcher implements HeapWalker {
    static final String SAMPLE = "Sample";
    static final String BEFORE_COLLECTION = "Before collection";

    private static final String RUNNING = "Sampled while the JVM ran.";
    private static final String NEAR_PAUSE = "Sampled near this pause, and not in it.";

    /** After so long without a frame, a sample is sent whatever it shows. */
    private static final long QUIET_NANOS = 1_000_000_000;

    /** The log gives eden's use in kilobytes. */
    private static final long ROUNDING = 1023;

    private final JvmMemory memory;
    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final Sampling sampling;
    private final ObjectFollower follower;
    private final List<GcCollection> collections = new ArrayList<>();
    private volatile HeapSample latest;
    private @Nullable HeapSample atEndOfPause;
    private @Nullable Frame lastFrame;
    private @Nullable Freeze lastFreeze;
    private volatile @Nullable Freeze freeze;
    private Stage stage = Stage.RUNNING;
    private int pausesSinceFreeze;
    private long originNanos;
    private boolean originIsFromLog;
    private long dueNanos = System.nanoTime();
    private long sentNanos = dueNanos - QUIET_NANOS;

    /** What has become of the last VM safepoint that began. */
    private enum Stage {
        RUNNING,
        /** The JVM was frozen at its start. */
        FROZEN_AT_START,
        /** The JVM was frozen at its start, and is at its end. */
        CROSSED
    }

    MemoryWatcher(JvmMemory memory, HeapSample first, JvmFacts jvm, JvmFrameEmitter frames, Sampling sampling) {
        this.memory = memory;
        this.jvm = jvm;
        this.frames = frames;
        this.sampling = sampling;
        latest = first;
        follower = new ObjectFollower(memory);
        originNanos = System.nanoTime()
                - (jvm.started == null
                        ? 0
                        : Duration.between(jvm.started, Instant.now()).toNanos());
        frames.drawWith(this::pictureOf);
    }

    @Override
    public Optional<FrozenHeap> frozenHeap() {
        return Optional.ofNullable(freeze);
    }

    @Override
    public List<Sighting> trail() {
        return follower.trail();
    }

    /** Any thread may ask. */
    HeapSample latest() {
        return latest;
    }

    JvmSnapshots snapshots(PauseRequests requests) {
        return new JvmSnapshots(memory, this, requests);
    }

    /** Sends the heap of a freeze that is over, and gives its frame. */
    Frame frameOf(HeapSample frozen) {
        send(frozen, Readings.Phase.NONE, SAMPLE, frozen.spaces());
        return requireNonNull(lastFrame);
    }

    long uptimeMicros() {
        return (System.nanoTime() - originNanos) / 1000;
    }

    long nanosUntilDue() {
        return dueNanos - System.nanoTime();
    }

    /** Empty if none is due, or it was torn. */
    Optional<HeapSample> sampleIfDue() {
        if (nanosUntilDue() > 0) {
            return Optional.empty();
        }
        long interval = 1_000_000_000L / sampling.rate();
        dueNanos = nanosUntilDue() < -interval ? System.nanoTime() + interval : dueNanos + interval;
        // The JVM is about to be frozen at the end of a collection, and a step must land on that collection's frame.
        return stage == Stage.CROSSED ? Optional.empty() : memory.sampleBetweenPauses();
    }

    /** Describes the run. If the JVM already logs, the first sample waits its turn behind the pauses that are in the log. */
    void begin(boolean hasLog) {
        frames.begin(labelled(latest, RUNNING));
        if (!hasLog) {
            send(latest);
        }
    }

    /** A sample that is not sent may still become the picture before a collection. */
    void send(HeapSample sample) {
        boolean quiet = System.nanoTime() - sentNanos >= QUIET_NANOS;
        boolean wanted = switch (sampling.frames()) {
            case SAMPLES -> true;
            case PAUSES_AND_CHANGES -> quiet || sample.usedBytes() != latest.usedBytes();
            case PAUSES -> quiet;
        };
        latest = sample;
        if (wanted) {
            // Set it here as well as in note(), since a filter may drop the frame.
            sentNanos = System.nanoTime();
            send(sample, Readings.Phase.NONE, SAMPLE, labelled(sample, RUNNING));
        }
    }

    /** Estimates when the JVM started. Both clocks run at the same rate and a line is read after it is written, so the earliest estimate is best. */
    void noteStamp(long uptimeNanos) {
        long origin = System.nanoTime() - uptimeNanos;
        originNanos = originIsFromLog && originNanos - origin < 0 ? originNanos : origin;
        originIsFromLog = true;
    }

    void vmSafepointBegins() {
        stage = Stage.RUNNING;
    }

    /** Reads the lines of a VM safepoint that has ended. {@code gated} is whether the JVM will be frozen there. */
    void vmSafepointEnds(boolean gated, Runnable readLines) {
        stage = stage == Stage.FROZEN_AT_START && gated ? Stage.CROSSED : Stage.RUNNING;
        collections.clear();
        atEndOfPause = stage == Stage.CROSSED ? memory.sample().orElse(null) : null;
        readLines.run();
    }

    void note(Frame frame) {
        lastFrame = frame;
        sentNanos = System.nanoTime();
    }

    void note(Report report) {
        if (report instanceof GcCollection collection && collection.scope() != GcCollection.Scope.MAJOR) {
            collections.add(collection);
        }
    }

    /** The JVM is frozen, for as long as {@code gated} says. */
    void beginFreeze(FreezePoint.Kind point, BooleanSupplier gated) {
        HeapSample crossed = stage == Stage.CROSSED && point == FreezePoint.Kind.AFTER_COLLECTION ? atEndOfPause : null;
        HeapSample sample = crossed == null ? memory.sample().orElse(null) : crossed;
        if (sample != null && crossed == null) {
            boolean before = point == FreezePoint.Kind.BEFORE_COLLECTION;
            send(
                    sample,
                    before ? Readings.Phase.BEFORE : Readings.Phase.NONE,
                    before ? BEFORE_COLLECTION : SAMPLE,
                    sample.spaces());
        }
        Frame frame = lastFrame;
        if (sample != null && frame != null) {
            Evacuation evacuation = crossed == null ? null : evacuationInto(crossed);
            follow(frame.safepoint().index(), crossed != null, evacuation);
            lastFreeze = new Freeze(
                    memory,
                    follower,
                    frame,
                    point == FreezePoint.Kind.AFTER_COLLECTION ? withoutWaitingAllocation(sample) : sample,
                    lastFreeze,
                    evacuation,
                    gated);
            freeze = lastFreeze;
            pausesSinceFreeze = 0;
            stage = point == FreezePoint.Kind.BEFORE_COLLECTION ? Stage.FROZEN_AT_START : Stage.RUNNING;
        }
    }

    /** Called before the JVM goes on, or when it is found to have. */
    void endFreeze() {
        Freeze left = freeze;
        freeze = null;
        stage = stage == Stage.CROSSED ? Stage.RUNNING : stage;
        if (left != null) {
            left.end();
        }
    }

    private void follow(long safepoint, boolean crossed, @Nullable Evacuation evacuation) {
        if (evacuation != null) {
            follower.cross(safepoint, evacuation);
        } else if (pausesSinceFreeze == 0 && !isConcurrent()) {
            follower.stayed(safepoint);
        } else if (!crossed && !isConcurrent()) {
            follower.lose(safepoint, Sighting.Fate.LOST_WHILE_RUNNING);
        } else {
            follower.lose(safepoint, crossed && wasFull() ? Sighting.Fate.LOST_IN_FULL_COLLECTION : Sighting.Fate.LOST);
        }
    }

    private @Nullable Evacuation evacuationInto(HeapSample after) {
        // A second collection may copy into the places that the first has left.
        return lastFreeze == null || isConcurrent() || wasFull() || pausesSinceFreeze > 1
                ? null
                : new Evacuation(
                        lastFreeze.sample(),
                        after,
                        !collections.isEmpty(),
                        collections.stream().anyMatch(each -> !each.failures().isEmpty()));
    }

    private HeapSample withoutWaitingAllocation(HeapSample sample) {
        long eden = collections.isEmpty()
                ? Readings.UNKNOWN
                : collections
                        .get(collections.size() - 1)
                        .pool(GcCollection.Pool.EDEN)
                        .after();
        return eden == Readings.UNKNOWN ? sample : sample.withEdenOf(eden == 0 ? 0 : eden + ROUNDING);
    }

    private boolean wasFull() {
        return collections.stream().anyMatch(collection -> collection.scope() == GcCollection.Scope.FULL);
    }

    boolean isConcurrent() {
        return jvm.gc == Gc.Z || jvm.gc == Gc.SHENANDOAH;
    }

    private Optional<List<Space>> pictureOf(Readings readings) {
        pausesSinceFreeze += readings.pauseMicros() == Readings.UNKNOWN ? 0 : 1;
        boolean crossed = stage == Stage.CROSSED && atEndOfPause != null;
        if (readings.phase() == Readings.Phase.BEFORE) {
            // A concurrent cycle tells of its start only at its end, when the samples have long shown it.
            return crossed || isConcurrent() ? Optional.empty() : Optional.of(labelled(latest, NEAR_PAUSE));
        }
        latest = crossed ? requireNonNull(atEndOfPause) : memory.sample().orElse(latest);
        return Optional.of(crossed ? latest.spaces() : labelled(latest, NEAR_PAUSE));
    }

    private void send(HeapSample sample, Readings.Phase phase, String event, List<Space> picture) {
        latest = sample;
        frames.addSample(
                uptimeMicros(),
                Readings.of(Readings.UNKNOWN, phase, event, "").withUse(sample.usedBytes(), sample.committedBytes()),
                picture);
    }

    private static List<Space> labelled(HeapSample sample, String info) {
        return sample.spaces().stream()
                .map(space -> space.withInfo(info).withAccuracy(Accuracy.SAMPLED))
                .toList();
    }
}
