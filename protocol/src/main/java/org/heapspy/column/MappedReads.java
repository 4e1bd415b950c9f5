package org.heapspy.column;

/** A read past the end of a mapped file that has shrunk gives any value, and leaves an {@link InternalError} pending on its thread. */
public final class MappedReads {
    private MappedReads() {}

    /**
     * Throws that error now, so that it does not fail the thread's next work, which may be on another file. JDK 17
     * throws it at the next call into the JVM's runtime. Allocating a two-dimensional array is such a call, but a
     * system call is not.
     */
    public static void throwPendingFault() {
        int[][] unused = new int[0][0];
    }
}
