package org.heapspy.chart;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Labels an axis in a larger unit than its data have. */
final class ScaledFormat extends NumberFormat {
    private static final long serialVersionUID = 1;

    private final DecimalFormat format = new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT));
    private final double scale;

    ScaledFormat(double scale, String suffix) {
        this.scale = scale;
        format.setPositiveSuffix(suffix);
    }

    @Override
    public StringBuffer format(double number, StringBuffer text, FieldPosition position) {
        return format.format(number * scale, text, position);
    }

    @Override
    public StringBuffer format(long number, StringBuffer text, FieldPosition position) {
        return format((double) number, text, position);
    }

    @Override
    public @Nullable Number parse(String text, ParsePosition position) {
        Number scaled = format.parse(text, position);
        return scaled == null ? null : scaled.doubleValue() / scale;
    }
}
