package org.heapspy.server;

import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;

/**
 * Builds a stream. By default its values run from 0 to the tile size, it is blue, and 0 is drawn as an empty tile.
 *
 * <pre>{@code
 * IntStream used = driver.newStream("Used").bytes().build();
 * IntStream kind = driver.newStream("Kind").names("Free", "Young", "Old").build();
 * }</pre>
 */
public final class StreamBuilder {
    private static final int BLUE = 0x0000ff;

    private final Driver driver;
    private final String name;
    private int min;
    private int max;
    private String suffix = "";
    private Presentation presentation = Presentation.PLAIN;
    private int colour = BLUE;
    private int totals;
    private String[] names = {};

    StreamBuilder(Driver driver, String name) {
        this.driver = driver;
        this.name = name;
        max = driver.getBlockSize();
    }

    /** The values are bytes, and are shown as a share of their range. */
    public StreamBuilder bytes() {
        return unit("bytes").presentation(Presentation.PERCENT);
    }

    /** The word after a value, such as {@code "objects"}. */
    public StreamBuilder unit(String unit) {
        suffix = " " + unit;
        return this;
    }

    public StreamBuilder range(int least, int most) {
        min = least;
        max = most;
        return this;
    }

    /** The values 0, 1, 2 and so on are kinds of tile, with these names. */
    public StreamBuilder names(String... kinds) {
        if (kinds.length == 0 || kinds.length > Byte.MAX_VALUE) {
            throw new IllegalArgumentException(name + " needs from 1 to " + Byte.MAX_VALUE + " names");
        }
        names = kinds.clone();
        return range(0, kinds.length - 1).presentation(Presentation.ENUM);
    }

    /** Shows each value as a share of the same tile's value in another stream of this space. */
    public StreamBuilder shareOf(Stream total) {
        driver.requireOwn(total);
        totals = total.getStreamId();
        return presentation(Presentation.PERCENT_VAR);
    }

    public StreamBuilder presentation(Presentation how) {
        presentation = how;
        return this;
    }

    /**
     * The colour as 0xRRGGBB. The original visualiser rejects a space unless its first stream uses one of the
     * visualiser's sixteen colours.
     */
    public StreamBuilder colour(int rgb) {
        colour = rgb;
        return this;
    }

    /** Adds the stream to its driver, whose server must not have started. */
    public IntStream build() {
        int empty = Math.max(min, Math.min(max, 0));
        PaintStyle style = presentation == Presentation.ENUM ? PaintStyle.PLAIN : PaintStyle.ZERO;
        var stream = new IntStream(
                driver, name, min, max, empty, empty, name + ": ", suffix, presentation, style, totals, colour, true);
        stream.setEnumNames(names);
        return stream;
    }
}
