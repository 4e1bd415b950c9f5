package org.heapspy.paint;

/** How one tile looks, packed in an int so that a million need no objects: its kind, then its colour at the smallest size. */
public final class Look {
    public static final int NOTHING = 0;
    public static final int RAMP = 1;
    public static final int ZERO = 2;
    public static final int OVER = 3;
    public static final int UNDER = 4;
    public static final int UNUSED = 5;
    public static final int NO_DATA = 6;
    public static final int UNNAMED = 7;
    public static final int GREW = 8;
    public static final int SHRANK = 9;
    public static final int CHANGED = 10;
    public static final int SAME = 11;
    /** An enum's value 0. The others follow. */
    public static final int NAMED = 16;

    public static final int KINDS = 256;

    private Look() {}

    public static int of(int kind, int rgb) {
        return (kind << 24) | (rgb & Rgb.MASK);
    }

    public static int kind(int look) {
        return look >>> 24;
    }

    public static int rgb(int look) {
        return look & Rgb.MASK;
    }
}
