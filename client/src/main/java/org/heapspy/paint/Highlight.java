package org.heapspy.paint;

import java.util.BitSet;
import org.heapspy.model.Space;

/** The tiles that stand out, while the others are faded. Any thread may ask. */
public interface Highlight {
    BitSet tilesIn(Space space);
}
