package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.memory.HeapSample;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;
import org.heapspy.hotspot.memory.ProcessSampler;
import org.heapspy.hotspot.memory.VmFlags;
import org.heapspy.model.Vm;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** What a {@link JvmConnector} finds out: the JVM's facts, whether it may be frozen, and whether its memory can be read. */
final class JvmSetup implements Closeable {
    private static final int TRIES_OF_FIRST_SAMPLE = 100;

    final JvmFacts jvm = new JvmFacts();
    final PauseRequests requests;
    final Sampling sampling;
    private final BooleanSupplier wanted;
    private final Consumer<Warning> warnings;
    private @Nullable OpenMemory open;
    private volatile @Nullable Watchdog watchdog;

    private record OpenMemory(JvmMemory memory, HeapSample first) {}

    JvmSetup(PauseRequests requests, Sampling sampling, BooleanSupplier wanted, Consumer<Warning> warnings) {
        this.requests = requests;
        this.sampling = sampling;
        this.wanted = wanted;
        this.warnings = warnings;
    }

    /** Rules out freezing a JVM that might not survive it. */
    void checkSafety(int jdk, VmFlags flags) {
        PauseObstacle.ofJdk(jdk).ifPresent(obstacle -> requests.obstruct(obstacle.text));
        Watchdog.among(flags).ifPresent(found -> {
            watchdog = found;
            requests.obstruct(found.whyNotFrozen());
        });
    }

    /** Any thread may ask. */
    Optional<Watchdog> watchdog() {
        return Optional.ofNullable(watchdog);
    }

    /** Tells whether the JVM's memory can be sampled. If it was to be and cannot, a warning says why. */
    boolean openMemory(JvmProcess process) throws IOException {
        if (!sampling.isOn()) {
            return false;
        }
        MemoryObstacle obstacle = MemoryObstacle.UNKNOWN_JVM;
        try {
            JvmMemory opened = MemoryAccess.open(process, jvm, wanted);
            Optional<HeapSample> first = Stream.generate(opened::sample)
                    .limit(TRIES_OF_FIRST_SAMPLE)
                    .flatMap(Optional::stream)
                    .findFirst();
            if (first.isPresent()) {
                open = new OpenMemory(opened, first.get());
                checkSafety(Vm.jdkOf(jvm.version), opened);
                return true;
            }
            opened.close();
        } catch (MemoryObstacle.Found e) {
            obstacle = e.obstacle;
        }
        if (process.isAlive()) {
            warnings.accept(Warning.of(Warning.Kind.MEMORY_UNREADABLE, obstacle.reason));
        }
        return false;
    }

    ProcessWatcher watchProcess(JvmProcess process) {
        return new ProcessWatcher(new ProcessSampler(process.proc(), open == null ? null : open.memory()));
    }

    /** Null unless the memory has been opened. */
    @Nullable
    MemoryWatcher watchMemory(JvmFrameEmitter frames) {
        return open == null ? null : new MemoryWatcher(open.memory(), open.first(), jvm, frames, sampling);
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.memory().close();
        }
    }
}
