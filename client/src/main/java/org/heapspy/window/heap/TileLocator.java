package org.heapspy.window.heap;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.session.Selection;

/** Finds a tile by its index, or by an address within the range that its name gives. */
public final class TileLocator {
    private static final Pattern RANGE =
            Pattern.compile("(?:0x)?(\\p{XDigit}{1,16})\\s*[-–,]\\s*(?:0x)?(\\p{XDigit}{1,16})");
    private static final Pattern ADDRESS = Pattern.compile("(?i)0x(\\p{XDigit}{1,16})");

    private TileLocator() {}

    /** An index is looked for in {@code active}. The message of a refusal is for the user. */
    public static Selection.Tile find(String text, Frame frame, Space active) {
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            long wanted = Long.parseUnsignedLong(address.group(1), 16);
            return frame.spaces().stream()
                    .flatMap(space -> holding(space, wanted).stream())
                    .findFirst()
                    .orElseThrow(() ->
                            new IllegalArgumentException("No tile's name gives a range that holds this address."));
        }
        String digits = text.replace(",", "");
        if (!digits.matches("\\d{1,9}") || Integer.parseInt(digits) >= active.tiles()) {
            throw new IllegalArgumentException(
                    "Give an index below " + Counts.text(active.tiles()) + ", or an address that starts with 0x.");
        }
        return new Selection.Tile(active.id(), Integer.parseInt(digits));
    }

    // Drivers lay tiles out in address order, so a million names need not all be read.
    private static Optional<Selection.Tile> holding(Space space, long address) {
        for (int low = 0, high = space.tiles() - 1; low <= high; ) {
            int middle = (low + high) >>> 1;
            Matcher range = RANGE.matcher(space.layout().tileNames().get(middle));
            if (!range.find() || Long.compareUnsigned(address, Long.parseUnsignedLong(range.group(1), 16)) < 0) {
                high = middle - 1;
            } else if (Long.compareUnsigned(address, Long.parseUnsignedLong(range.group(2), 16)) >= 0) {
                low = middle + 1;
            } else {
                return Optional.of(new Selection.Tile(space.id(), middle));
            }
        }
        return Optional.empty();
    }
}
