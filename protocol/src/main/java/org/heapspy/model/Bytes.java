package org.heapspy.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory as people read and write them, in powers of 1024. */
public final class Bytes {
    private static final String UNITS = "KMGTPE";
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12})(?:([kmg])i?)?b?", Pattern.CASE_INSENSITIVE);

    private Bytes() {}

    /** Three figures and a unit, as in {@code 1.25 MB}. */
    public static String text(long bytes) {
        double amount = (double) bytes;
        int unit = -1;
        while (Math.abs(amount) >= 1023.5) {
            amount /= 1024;
            unit++;
        }
        int figures = Math.abs(amount) < 1000 ? 3 : 4;
        String number = BigDecimal.valueOf(amount)
                .round(new MathContext(figures))
                .stripTrailingZeros()
                .toPlainString();
        return number + (unit < 0 ? " B" : " " + UNITS.charAt(unit) + "B");
    }

    /** Reads an amount such as {@code 4096}, {@code 64k} or {@code 16m}. Empty if it is malformed or too large. */
    public static OptionalLong parse(String text) {
        Matcher parts = AMOUNT.matcher(text);
        if (!parts.matches()) {
            return OptionalLong.empty();
        }
        int shift =
                parts.group(2) == null ? 0 : 10 * (UNITS.indexOf(parts.group(2).toUpperCase(Locale.ROOT)) + 1);
        long count = Long.parseLong(parts.group(1));
        return count > Long.MAX_VALUE >> shift ? OptionalLong.empty() : OptionalLong.of(count << shift);
    }
}
