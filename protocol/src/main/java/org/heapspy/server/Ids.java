package org.heapspy.server;

/** Checks ids that the protocol sends as one byte, which the original visualiser reads as signed. */
final class Ids {
    private Ids() {}

    static int checked(int id, String things) {
        if (id < 0 || id > Byte.MAX_VALUE) {
            throw new IndexOutOfBoundsException("there can be " + (Byte.MAX_VALUE + 1) + " " + things
                    + ", numbered from 0, so " + id + " is out of range");
        }
        return id;
    }
}
