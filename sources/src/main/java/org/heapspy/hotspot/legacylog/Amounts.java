package org.heapspy.hotspot.legacylog;

import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.model.GcCollection;

/** Reads amounts of memory as these logs write them, as in {@code 512K} or {@code 29,9G}. */
final class Amounts {
    static final String AMOUNT = "(\\d{1,12}(?:[.,]\\d)?[BKMG])";

    private static final String WHOLE = "(?<![\\d.])" + AMOUNT;
    private static final Pattern CHANGE =
            Pattern.compile(WHOLE + "(?:\\(" + AMOUNT + "\\))?->" + AMOUNT + "\\(" + AMOUNT + "\\)");
    private static final Pattern LEVEL = Pattern.compile(WHOLE + "\\(" + AMOUNT + "\\)");

    private Amounts() {}

    /** The last {@code 3K->1K(4K)} in a text. */
    static Optional<GcCollection.MemoryUse> change(String text) {
        return CHANGE.matcher(text)
                .results()
                .reduce((earlier, later) -> later)
                .map(found -> new GcCollection.MemoryUse(
                        bytes(found.group(1)), bytes(found.group(3)), bytes(found.group(4))));
    }

    /** The first {@code 3K(4K)} in a text, as logged for a pause that frees nothing. */
    static Optional<GcCollection.MemoryUse> level(String text) {
        return LEVEL.matcher(text)
                .results()
                .findFirst()
                .map(found -> new GcCollection.MemoryUse(
                        bytes(found.group(1)), bytes(found.group(1)), bytes(found.group(2))));
    }

    /** Capped at a petabyte, so that sums cannot overflow. */
    static long bytes(String amount) {
        int unit = "BKMG".indexOf(amount.charAt(amount.length() - 1));
        double number =
                Double.parseDouble(amount.substring(0, amount.length() - 1).replace(',', '.'));
        return Math.min(1L << 50, Math.round(number * (1L << (10 * unit))));
    }
}
