package org.heapspy.paint;

/** How one tile looks, packed in an int to avoid objects: its kind in the top byte, then its colour when drawn flat. */
final class TileLook {
    static final int NOTHING = 0;
    static final int RAMP = 1;
    static final int ZERO = 2;
    static final int OVER = 3;
    static final int UNDER = 4;
    static final int UNUSED = 5;
    static final int NO_DATA = 6;
    static final int UNNAMED = 7;
    static final int GREW = 8;
    static final int SHRANK = 9;
    static final int CHANGED = 10;
    static final int SAME = 11;
    /** The kind for an enum stream's value 0. Its other values follow. */
    static final int NAMED = 16;

    static final int KINDS = 256;

    private TileLook() {}

    static int of(int kind, int rgb) {
        return (kind << 24) | (rgb & Rgb.MASK);
    }

    static int kind(int look) {
        return look >>> 24;
    }

    static int rgb(int look) {
        return look & Rgb.MASK;
    }
}
