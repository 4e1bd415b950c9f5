package org.heapspy.window.heap;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.session.Selection;

/** Finds the tile for an index or an address that the user has typed. */
public final class TileLocator {
    private static final Pattern ADDRESS = Pattern.compile("(?i)0x(\\p{XDigit}{1,16})");

    private TileLocator() {}

    /** An index refers to the space {@code active}. Throws {@link IllegalArgumentException} with a message for the user. */
    public static Selection.Tile find(String text, Frame frame, Space active) {
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            long wanted = Long.parseUnsignedLong(address.group(1), 16);
            return frame.spaces().stream()
                    .flatMap(space -> space.layout().extents().stream())
                    .filter(extent -> extent.has(wanted))
                    .map(extent -> new Selection.Tile(extent.spaceId(), extent.tileOf(wanted)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("No tile is known to contain this address."));
        }
        String digits = text.replace(",", "");
        if (!digits.matches("\\d{1,9}") || Integer.parseInt(digits) >= active.tiles()) {
            throw new IllegalArgumentException(
                    "Enter an index below " + Counts.text(active.tiles()) + ", or an address that starts with 0x.");
        }
        return new Selection.Tile(active.id(), Integer.parseInt(digits));
    }
}
