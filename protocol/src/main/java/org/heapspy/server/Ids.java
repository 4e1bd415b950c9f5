package org.heapspy.server;

/** Checks the numbers that the protocol sends as a byte, which the original visualiser takes for signed. */
final class Ids {
    private Ids() {}

    static int checked(int id, String things) {
        if (id < 0 || id > Byte.MAX_VALUE) {
            throw new IndexOutOfBoundsException(
                    "there can be " + (Byte.MAX_VALUE + 1) + " " + things + ", numbered from 0, so " + id + " is none");
        }
        return id;
    }
}
