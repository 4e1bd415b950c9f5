package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Gives a JVM a {@link GatePair} while one is wanted, and takes it away again, so that mere watching can never block it. */
final class GateController {
    /** The gates stay this long after a resume, so that a pause soon afterwards does not wait for jcmd. */
    private static final Duration LINGER = Duration.ofSeconds(1);

    /** How long {@link #suspend} waits for the JVM to drop the gates, before it closes their pipes. */
    private static final Duration RELEASING = Duration.ofSeconds(3);

    private enum Stage {
        ABSENT,
        ADDING,
        ARMED,
        REMOVING
    }

    private final LogOutputs logOutputs;
    private Stage stage = Stage.ABSENT;
    private @Nullable GatePair gatePair;
    private volatile CompletableFuture<?> command = CompletableFuture.completedFuture(null);
    private long lastWanted;
    private boolean suspended;

    private interface Command {
        void run() throws IOException;
    }

    GateController(LogOutputs logOutputs) {
        this.logOutputs = logOutputs;
    }

    /** The options with which a new JVM starts behind armed gates. */
    synchronized List<String> launchOptions() throws IOException {
        var made = new GatePair(logOutputs);
        gatePair = made;
        made.arm();
        stage = Stage.ARMED;
        lastWanted = System.nanoTime();
        return List.of(
                logOutputs.option(made.outputs().get(0)),
                logOutputs.option(made.outputs().get(1)));
    }

    synchronized boolean isAbsent() {
        return stage == Stage.ABSENT;
    }

    synchronized boolean isArmed() {
        return stage == Stage.ARMED && openedByTimerNanos().isEmpty();
    }

    /** Present if heapspy has stood still for so long that the {@link GateTimer} has opened the gates. */
    synchronized OptionalLong openedByTimerNanos() {
        return gatePair == null ? OptionalLong.empty() : gatePair.openedByTimerNanos();
    }

    /** Moves towards what is wanted without waiting, and returns the stamp of the marker at which the JVM waits, or -1. */
    synchronized long update(boolean asked) throws IOException {
        boolean wanted = asked && !suspended;
        lastWanted = wanted ? System.nanoTime() : lastWanted;
        GatePair gates = gatePair;
        if (gates == null) {
            if (wanted) {
                var made = new GatePair(logOutputs);
                gatePair = made;
                start(Stage.ADDING, () -> logOutputs.add(made.outputs()));
            }
        } else if (stage != Stage.ARMED) {
            gates.drain();
            if (command.isDone()) {
                conclude(gates);
            }
        } else if (!isArmed() || (!wanted && System.nanoTime() - lastWanted > LINGER.toNanos())) {
            giveUp();
        }
        return isArmed() ? requireNonNull(gatePair).waitingAt() : -1;
    }

    /** The one at which the JVM waits, once {@link #update} has found it waiting. */
    synchronized Optional<VmOperationLine> marker() {
        return Optional.ofNullable(gatePair).flatMap(GatePair::marker);
    }

    /** The names by which another process can open the gates. */
    synchronized List<Path> files() {
        return gatePair == null ? List.of() : gatePair.files();
    }

    /** Like {@link #giveUp}, but the JVM runs by the time that it returns. */
    synchronized void open() throws IOException {
        if (gatePair != null) {
            gatePair.drain();
        }
        giveUp();
    }

    synchronized void pass() throws IOException {
        if (isArmed()) {
            requireNonNull(gatePair).pass();
        }
    }

    /** Returns once nothing of ours can freeze the JVM, and makes no gates until {@link #unsuspend}. Any thread may call it. */
    synchronized void suspend() throws IOException {
        suspended = true;
        giveUp();
        GatePair gates = gatePair;
        if (gates != null) {
            try (gates) {
                for (long end = System.nanoTime() + RELEASING.toNanos();
                        !command.isDone() && System.nanoTime() - end < 0; ) {
                    gates.drain();
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }
    }

    synchronized void unsuspend() {
        suspended = false;
    }

    /** Opens the gates for good, and starts to remove them. */
    synchronized void giveUp() {
        if (gatePair != null && stage != Stage.REMOVING) {
            List<Path> files = files();
            start(Stage.REMOVING, () -> logOutputs.remove(files));
        }
    }

    /** Keeps the gates open until the JVM is rid of all our outputs, and then closes them. */
    void leave() throws IOException {
        start(Stage.REMOVING, logOutputs::leave);
        try (GatePair gates = gatePair) {
            while (!command.isDone()) {
                synchronized (this) {
                    if (gates != null) {
                        gates.drain();
                    }
                }
                LockSupport.parkNanos(1_000_000);
            }
            requireSuccess();
        }
    }

    private void conclude(GatePair gates) throws IOException {
        if (stage == Stage.ADDING) {
            requireSuccess();
            gates.arm();
            stage = Stage.ARMED;
        } else {
            stage = Stage.ABSENT;
            gatePair = null;
            gates.close();
        }
    }

    private synchronized void start(Stage next, Command work) {
        stage = next;
        command = command.handleAsync(
                (result, failure) -> {
                    try {
                        work.run();
                        return next;
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                job -> Threads.start("jcmd", job));
    }

    private void requireSuccess() throws IOException {
        try {
            command.join();
        } catch (CompletionException e) {
            throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }
}
