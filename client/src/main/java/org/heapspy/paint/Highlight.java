package org.heapspy.paint;

import java.util.BitSet;
import org.heapspy.model.Space;

/** Chooses the tiles that stand out while the others are faded. May be called on any thread. */
public interface Highlight {
    BitSet tilesIn(Space space);
}
