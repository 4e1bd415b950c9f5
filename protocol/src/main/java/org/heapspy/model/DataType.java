package org.heapspy.model;

/** How wide a stream's values are on the wire. The order is the protocol's. */
public enum DataType {
    BYTE(1),
    SHORT(2),
    INT(4);

    private final int bytes;

    DataType(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }
}
