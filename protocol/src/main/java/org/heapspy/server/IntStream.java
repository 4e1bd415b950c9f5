package org.heapspy.server;

import org.heapspy.model.DataType;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;

/** A stream of signed 32-bit values. */
public final class IntStream extends Stream {
    /**
     * Adds a stream to a driver whose server has not started.
     *
     * @param minValue clients show a smaller value as "min-"
     * @param maxValue clients show a larger value as "max+"
     * @param zeroValue the value that {@link PaintStyle#ZERO} draws as an empty frame
     * @param defaultValue what {@link #resetData} gives each tile
     * @param stringPre the text before a value, such as {@code "Used: "}
     * @param stringPost the text after a value, such as {@code " bytes"}
     * @param indexMaxStream for {@link Presentation#PERCENT_VAR}, the {@linkplain #getStreamId id} of the stream that holds the totals
     * @param colour as 0xRRGGBB. The original visualiser rejects a space unless its first stream uses one of the
     *     visualiser's sixteen colours, such as 0x0000ff
     * @param summary whether a summary is sent
     */
    public IntStream(
            Driver driver,
            String name,
            int minValue,
            int maxValue,
            int zeroValue,
            int defaultValue,
            String stringPre,
            String stringPost,
            Presentation presentation,
            PaintStyle paintStyle,
            int indexMaxStream,
            int colour,
            boolean summary) {
        super(
                DataType.INT,
                driver,
                name,
                minValue,
                maxValue,
                zeroValue,
                defaultValue,
                stringPre,
                stringPost,
                presentation,
                paintStyle,
                indexMaxStream,
                colour,
                summary);
    }
}
