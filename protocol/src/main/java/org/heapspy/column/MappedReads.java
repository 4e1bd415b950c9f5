package org.heapspy.column;

/** A read past the end of a mapped file that has shrunk gives any value, and leaves an {@link InternalError} pending on its thread. */
public final class MappedReads {
    private MappedReads() {}

    /**
     * Throws that error now, so that it does not fail the thread's next work, which may be on another file. JDK 17 waits for a
     * call into the JVM's runtime. A system call is not one, and making an array of two dimensions is.
     */
    public static void throwPendingFault() {
        int[][] unused = new int[0][0];
    }
}
