package org.heapspy.model;

import java.util.List;
import java.util.Locale;

/**
 * What a source says about one of a space's streams.
 *
 * @param maxStream the id of the stream that a {@link Presentation#PERCENT_VAR} stream is a share of
 * @param rgb the configured colour, as 0xRRGGBB
 */
public record StreamLayout(
        int id,
        DataType type,
        String name,
        int min,
        int max,
        int zero,
        int defaultValue,
        String prefix,
        String suffix,
        Presentation presentation,
        PaintStyle paintStyle,
        int maxStream,
        int rgb,
        List<String> enumNames) {

    /** A value of {@code maxStream} that marks a stream whose values cannot be summed. */
    private static final int NO_SUM = 127;

    public StreamLayout {
        enumNames = List.copyOf(enumNames);
    }

    /** Whether the summary is an amount followed by a total. */
    public boolean isShare() {
        return presentation == Presentation.PERCENT || presentation == Presentation.PERCENT_VAR;
    }

    /** Whether each value is a share of the same tile's value in the other stream. */
    public boolean isShareOf(StreamLayout other) {
        return presentation == Presentation.PERCENT_VAR && maxStream == other.id;
    }

    /** Whether its values can be added up, as bytes can and sizes or ages cannot. */
    public boolean hasSum() {
        return maxStream != NO_SUM || presentation == Presentation.PERCENT_VAR;
    }

    public StreamLayout withSum(boolean meaningful) {
        // A PERCENT_VAR stream needs maxStream for the id of its totals, so it cannot carry the mark.
        return meaningful == hasSum() || presentation == Presentation.PERCENT_VAR
                ? this
                : with(meaningful ? 0 : NO_SUM, rgb, enumNames);
    }

    public boolean isEnum() {
        return presentation == Presentation.ENUM;
    }

    public String enumName(int value) {
        return value >= 0 && value < enumNames.size() ? enumNames.get(value) : "unnamed value " + value;
    }

    /** Whether a summary has a count for each name, and not one figure. */
    public boolean countsNamesIn(long[] summary) {
        return isEnum() && summary.length > 1;
    }

    public boolean hasTotalIn(long[] summary) {
        return isShare() && summary.length > 1;
    }

    /** The protocol has no units, so the suffix is the only hint. */
    public boolean countsBytes() {
        return suffix.strip().toLowerCase(Locale.ROOT).startsWith("bytes");
    }

    public StreamLayout withEnumNames(List<String> names) {
        return with(maxStream, rgb, names);
    }

    public StreamLayout withRgb(int colour) {
        return with(maxStream, colour, enumNames);
    }

    private StreamLayout with(int other, int colour, List<String> names) {
        return new StreamLayout(
                id,
                type,
                name,
                min,
                max,
                zero,
                defaultValue,
                prefix,
                suffix,
                presentation,
                paintStyle,
                other,
                colour,
                names);
    }
}
