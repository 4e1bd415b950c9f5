package org.heapspy.paint;

import java.util.Locale;

/** The colours of everything that heapspy paints itself. The window's look and feel is set from these too. */
public enum Theme {
    LIGHT(0xffffff, 0xf4f5f7, 0x1d2127, 0x626b78, 0xd5d9e0, 0x2563d9, 0xa35c00),
    DARK(0x1b1d21, 0x26292e, 0xe2e5ea, 0x98a0ac, 0x3b4048, 0x5b9dff, 0xf0b04a);

    // Okabe and Ito's colour-blind-safe set, then hues from Paul Tol's muted one.
    private static final int[] HUES = {
        0x56b4e9, 0xe69f00, 0x009e73, 0x0072b2, 0xcc79a7, 0xd55e00, 0xf0e442, 0x999999, 0x882255, 0x999933, 0x332288,
        0x44aa99
    };

    public final int canvas;
    public final int chrome;
    public final int text;
    public final int quiet;
    public final int line;
    public final int accent;
    /** For the past, and for warnings. */
    public final int caution;

    Theme(int canvas, int chrome, int text, int quiet, int line, int accent, int caution) {
        this.canvas = canvas;
        this.chrome = chrome;
        this.text = text;
        this.quiet = quiet;
        this.line = line;
        this.accent = accent;
        this.caution = caution;
    }

    /** The colour of one of a set of kinds. Past the twelfth, the hues come round again in other shades. */
    public int hue(int kind) {
        int round = kind / HUES.length;
        return legible(Rgb.blend(HUES[kind % HUES.length], text, (double) round / (round + 2)), 1.6);
    }

    /** As {@link #hue(int)}, but a kind that is named after a marking colour has that colour. */
    int hue(int kind, String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "white" -> this == DARK ? 0xf2f4f7 : 0xdfe3ea;
            case "grey", "gray" -> this == DARK ? 0xa3abb8 : 0x8a929e;
            case "black" -> this == DARK ? 0x5b6272 : 0x16181c;
            default -> hue(kind);
        };
    }

    /** The colour, moved just far enough towards white or black to stand out from the canvas. */
    public int legible(int rgb) {
        return legible(rgb, this == DARK ? 4.5 : 3);
    }

    private int legible(int rgb, double contrast) {
        int moved = rgb;
        for (int step = 1; Rgb.contrast(moved, canvas) < contrast; step++) {
            moved = Rgb.blend(rgb, this == DARK ? Rgb.MASK : 0, step / 32.0);
        }
        return moved;
    }
}
