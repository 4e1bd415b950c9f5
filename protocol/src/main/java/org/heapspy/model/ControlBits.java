package org.heapspy.model;

/** The flags in a tile's control byte. */
public final class ControlBits {
    /** The tile shows its values. */
    public static final int USED = 1;
    /** Nothing is drawn for the tile. */
    public static final int BACKGROUND = 2;
    /** The tile is drawn as not in use, and shows its space's label for that. */
    public static final int UNUSED = 4;
    /** A separator is drawn before the tile. */
    public static final int SEPARATOR = 8;
    /** The tile is joined to the next one. */
    public static final int LINK = 16;

    private ControlBits() {}
}
