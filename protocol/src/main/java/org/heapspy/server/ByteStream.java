package org.heapspy.server;

import org.heapspy.model.DataType;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;

/** A stream of signed 8-bit values. */
public final class ByteStream extends Stream {
    /** Takes the settings of an {@link IntStream}, within 8 bits. */
    public ByteStream(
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
                DataType.BYTE,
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
