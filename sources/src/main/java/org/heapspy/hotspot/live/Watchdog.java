package org.heapspy.hotspot.live;

import java.io.IOException;
import java.util.Optional;
import org.heapspy.hotspot.memory.VmFlags;

/**
 * A flag with which a JVM aborts when a VM safepoint lasts long, as in a freeze, a count of its objects or a dump. Neither
 * can be changed while it runs. {@code AbortVMOnSafepointTimeout} is not one: it times only the way to a VM safepoint, and
 * a gate freezes the JVM once all threads have arrived.
 */
enum Watchdog {
    VM_OPERATION("-XX:+AbortVMOnVMOperationTimeout"),
    /** A thread that waits for a handshake sleeps through the VM safepoint, and then finds that its time is up. */
    HANDSHAKE("-XX:HandshakeTimeout");

    /** The rest of a sentence about the JVM. */
    private final String predicate;

    Watchdog(String option) {
        predicate = "runs with " + option + ", so a long VM safepoint would crash it";
    }

    static Optional<Watchdog> among(VmFlags flags) {
        if (flags.isOn("AbortVMOnVMOperationTimeout")) {
            return Optional.of(VM_OPERATION);
        }
        return flags.isNonZero("HandshakeTimeout") ? Optional.of(HANDSHAKE) : Optional.empty();
    }

    /** For a command that the JVM carries out in one long VM safepoint. */
    static void requireNone(Optional<Watchdog> found) throws IOException {
        if (found.isPresent()) {
            throw new IOException("the JVM " + found.get().predicate);
        }
    }

    String whyNotFrozen() {
        return "This JVM " + predicate + ". Start it without that to freeze it.";
    }
}
