package org.heapspy.hotspot.live;

import java.util.Optional;
import org.heapspy.hotspot.memory.JvmMemory;

/** Why a JVM can only be watched. */
enum PauseObstacle {
    NO_PROCFS("Pausing a JVM needs Linux, where heapspy's death cannot leave it frozen."),

    ASYNCHRONOUS("This JVM logs with -Xlog:async, so it cannot be frozen. Start it without that to pause and step it."),
    UNCHECKED_JDK("This heapspy freezes only JDKs up to " + JvmMemory.NEWEST_JDK
            + ", on which that is known to be safe. For a later one, get a newer heapspy.");

    final String text;

    PauseObstacle(String text) {
        this.text = text;
    }

    /** For a JVM that has started. */
    static Optional<PauseObstacle> of(JvmProcess target) {
        if (!AnonymousPipe.isSupported()) {
            return Optional.of(NO_PROCFS);
        }
        return target.hasAsyncLogThread() ? Optional.of(ASYNCHRONOUS) : Optional.empty();
    }

    /** The release is 0 if it is not known. */
    static Optional<PauseObstacle> ofJdk(int jdk) {
        return jdk == 0 || jdk > JvmMemory.NEWEST_JDK ? Optional.of(UNCHECKED_JDK) : Optional.empty();
    }

    /** As far as can be told before it starts. */
    static Optional<PauseObstacle> of(JvmOptions options) {
        if (!AnonymousPipe.isSupported()) {
            return Optional.of(NO_PROCFS);
        }
        return options.logsAsynchronously() ? Optional.of(ASYNCHRONOUS) : Optional.empty();
    }
}
