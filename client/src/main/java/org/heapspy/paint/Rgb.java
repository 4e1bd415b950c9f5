package org.heapspy.paint;

/** Arithmetic on colours as 0xRRGGBB. */
public final class Rgb {
    public static final int MASK = 0xffffff;

    private static final int ALIKE = 64;

    private Rgb() {}

    public static int blend(int from, int to, double share) {
        int weight = (int) Math.round(share * 256);
        int redBlue = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >>> 8;
        int green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >>> 8;
        return (redBlue & 0xff00ff) | (green & 0xff00);
    }

    /** A rough comparison that is cheap enough to run for every tile. */
    static boolean areAlike(int one, int other) {
        for (int shift = 0; shift < 24; shift += 8) {
            if (Math.abs(((one >> shift) & 0xff) - ((other >> shift) & 0xff)) > ALIKE) {
                return false;
            }
        }
        return true;
    }

    /** The contrast ratio of WCAG, from 1 to 21. */
    public static double contrast(int one, int other) {
        return (Math.max(luminance(one), luminance(other)) + 0.05)
                / (Math.min(luminance(one), luminance(other)) + 0.05);
    }

    private static double luminance(int rgb) {
        return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
    }

    private static double linear(int channel) {
        double value = (channel & 0xff) / 255.0;
        return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
    }
}
