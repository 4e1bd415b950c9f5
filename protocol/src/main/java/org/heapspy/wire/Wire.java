package org.heapspy.wire;

/** The protocol's constants. */
final class Wire {
    static final String MAGIC = "GCspy666";
    static final int BYTE_ORDER_MARK = 1;
    static final int MESSAGE_START = 666666;
    static final int MESSAGE_END = -666;

    static final int END_OF_COMMANDS = 0;
    static final int VALUES = 7;
    static final int EVENT = 8;
    static final int CONTROL = 9;
    static final int FILTERS = 10;
    static final int EVENT_COUNTS = 11;
    static final int SUMMARY = 12;
    static final int SPACE_INFO = 13;
    static final int SPACE = 14;
    // The rest are heapspy's extension.
    static final int EXTEND = 15;
    static final int OBJECTS = 16;
    static final int FAULT = 17;

    private Wire() {}
}
