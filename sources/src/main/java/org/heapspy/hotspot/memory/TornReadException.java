package org.heapspy.hotspot.memory;

/** What was read cannot be right: the JVM has changed it in mid-read, or has ended. */
final class TornReadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TornReadException(long address) {
        super("the JVM's memory at 0x" + Long.toHexString(address) + " is not as its tables say", null, false, false);
    }
}
