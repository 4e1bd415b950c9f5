package org.heapspy.hotspot.log;

/** Parses the numbers in the lines that every pause logs, where regular expressions are too slow. */
final class Digits {
    private Digits() {}

    /** Where the digits that start at a position end. */
    static int endOf(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The range must hold at most 18 digits. */
    static long valueOf(String text, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            value = 10 * value + (text.charAt(at) - '0');
        }
        return value;
    }

    /** Where a number with a decimal point or comma ends, or -1 if there is none with 1 to 9 digits on each side. */
    static int endOfDecimal(String text, int from) {
        int mark = endOf(text, from);
        if (mark == from
                || mark > from + 9
                || mark == text.length()
                || (text.charAt(mark) != '.' && text.charAt(mark) != ',')) {
            return -1;
        }
        int end = endOf(text, mark + 1);
        return end == mark + 1 || end > mark + 10 ? -1 : end;
    }

    /**
     * A decimal number, times ten to the power of {@code decimals}. The JVM chose the decimal mark, so our own locale
     * is no guide.
     */
    static long scaled(String text, int from, int to, int decimals) {
        int mark = endOf(text, from);
        long value = valueOf(text, from, mark);
        for (int at = mark + 1; at <= mark + decimals; at++) {
            value = 10 * value + (at < to ? text.charAt(at) - '0' : 0);
        }
        return value;
    }

    static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
