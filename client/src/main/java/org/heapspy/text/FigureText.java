package org.heapspy.text;

import java.util.Locale;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.model.Bytes;

/** The words for a run's figures. */
public final class FigureText {
    private FigureText() {}

    public static String nameOf(Figure figure) {
        return switch (figure) {
            case DURATION -> "Duration";
            case PAUSED_SHARE -> "Time paused";
            case STOPPED -> "Time stopped";
            case LONGEST_PAUSE -> "Longest pause";
            case PAUSES_PER_MINUTE -> "Pause rate";
            case FULL_COLLECTIONS_PER_MINUTE -> "Full GC rate";
            case ALLOCATION_RATE -> "Allocation";
            case PROMOTION_RATE, ESTIMATED_PROMOTION_RATE -> "Promotion";
            case LIVE_BYTES -> "Live set";
            case RESIDENT_BYTES -> "Peak resident";
            case LIVE_GROWTH -> "Live set's trend";
        };
    }

    public static String of(Figure figure, double value) {
        return switch (figure) {
            case DURATION, STOPPED, LONGEST_PAUSE -> NumberText.longDuration(Math.round(value));
            case PAUSED_SHARE -> NumberText.percent(value);
            case PAUSES_PER_MINUTE, FULL_COLLECTIONS_PER_MINUTE -> frequency(value);
            case ALLOCATION_RATE, PROMOTION_RATE, LIVE_GROWTH -> rate(value);
            case ESTIMATED_PROMOTION_RATE -> "about " + rate(value);
            case RESIDENT_BYTES -> Bytes.text(Math.round(value));
            case LIVE_BYTES -> Bytes.text(Math.round(value)) + " or less";
        };
    }

    /** Empty for a total, since totals cannot be compared between runs of different lengths. */
    public static String change(Figure figure, double before, double after) {
        if (figure == Figure.DURATION || figure == Figure.STOPPED || before <= 0 || after < 0) {
            return "";
        }
        return String.format(Locale.ROOT, "%+,.0f%%", 100 * (after - before) / before);
    }

    private static String frequency(double aMinute) {
        if (aMinute == 0 || aMinute >= 1) {
            return String.format(Locale.ROOT, "%,.1f/min", aMinute);
        }
        return aMinute * 60 >= 1
                ? String.format(Locale.ROOT, "%.1f/h", aMinute * 60)
                : String.format(Locale.ROOT, "%.1f/day", aMinute * 60 * 24);
    }

    private static String rate(double bytesASecond) {
        return bytesASecond == 0 || Math.abs(bytesASecond) >= 1024
                ? Bytes.text(Math.round(bytesASecond)) + "/s"
                : Bytes.text(Math.round(bytesASecond * 3600)) + "/h";
    }
}
