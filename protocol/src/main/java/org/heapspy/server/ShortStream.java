package org.heapspy.server;

import org.heapspy.model.DataType;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;

/** A stream of signed 16-bit values. */
public final class ShortStream extends Stream {
    /** Takes the settings of an {@link IntStream}, within 16 bits. */
    public ShortStream(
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
                DataType.SHORT,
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
