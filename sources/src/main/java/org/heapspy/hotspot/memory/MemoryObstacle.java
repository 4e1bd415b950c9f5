package org.heapspy.hotspot.memory;

/** Why a JVM's memory cannot be read. */
public enum MemoryObstacle {
    NO_PROCFS("only Linux lets another process read it"),
    NOT_PERMITTED(
            "heapspy has no right to trace this process. 'heapspy run -- java ...' has that right, and so has root"),
    OLD_JDK("that needs JDK 17 or later"),
    NEW_JDK("this heapspy knows the structures of JDKs up to " + JvmMemory.NEWEST_JDK),
    UNKNOWN_JVM("heapspy does not know the structures of this JVM or its collector"),
    NOT_STARTED("it has no heap yet");

    public final String reason;

    MemoryObstacle(String reason) {
        this.reason = reason;
    }

    public static final class Found extends Exception {
        private static final long serialVersionUID = 1;

        public final MemoryObstacle obstacle;

        Found(MemoryObstacle obstacle) {
            super(obstacle.reason);
            this.obstacle = obstacle;
        }
    }
}
