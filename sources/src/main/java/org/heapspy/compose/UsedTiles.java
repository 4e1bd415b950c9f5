package org.heapspy.compose;

import java.util.Arrays;
import org.heapspy.model.ControlBits;

/** The control bytes of a space whose first tiles are in use. Frames share them for as long as they stay the same. */
public final class UsedTiles {
    private byte[] control = new byte[0];
    private int lastInUse;

    public byte[] control(int inUse, int tiles) {
        if (inUse != lastInUse || tiles != control.length) {
            control = new byte[tiles];
            Arrays.fill(control, 0, inUse, (byte) ControlBits.USED);
            Arrays.fill(control, inUse, tiles, (byte) ControlBits.UNUSED);
            lastInUse = inUse;
        }
        return control;
    }
}
