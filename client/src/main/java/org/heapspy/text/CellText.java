package org.heapspy.text;

import java.math.BigDecimal;
import java.math.MathContext;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.table.Unit;
import org.jspecify.annotations.Nullable;

/** The cells of tables, as people read them. */
public final class CellText {
    /** Beyond this many significant digits, a sum of doubles shows only rounding errors. */
    private static final MathContext FIGURES = new MathContext(13);

    private CellText() {}

    /** On one line, with no unit. An unknown value gives an empty string. */
    public static String of(@Nullable Object cell) {
        if (cell instanceof BigDecimal number) {
            return (number.scale() > 0 ? number.round(FIGURES).stripTrailingZeros() : number).toPlainString();
        }
        return cell == null ? "" : ValueText.escaped(cell.toString());
    }

    public static String of(Unit unit, long number) {
        String plus = number > 0 ? "+" : "";
        return switch (unit) {
            case NONE -> Long.toString(number);
            case COUNT -> Counts.text(number);
            case COUNT_CHANGE -> plus + Counts.text(number);
            case BYTES -> Bytes.text(number);
            case BYTES_CHANGE -> plus + Bytes.text(number);
            case DURATION -> NumberText.briefDuration(number);
            case UPTIME -> NumberText.uptime(number);
        };
    }
}
