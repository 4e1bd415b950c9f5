package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import org.heapspy.paint.TileGrid;

/** How large tiles are drawn, in every space, relative to the size at which they fit. */
public final class Zoom {
    static final double STEP = 1.5;
    private static final int LARGEST_FITTED = 84;
    private static final int LARGEST = 128;

    private int largestFitted;
    private double factor = 1;

    /** {@code largestFitted} is in points, or 0 for the usual. */
    public Zoom(int largestFitted) {
        this.largestFitted = largestFitted == 0 ? LARGEST_FITTED : largestFitted;
    }

    public void fit() {
        factor = 1;
        largestFitted = LARGEST_FITTED;
    }

    void multiply(double by) {
        factor = factor * by < 1.01 ? 1 : factor * by;
    }

    int largestFitted() {
        return UIScale.scale(largestFitted);
    }

    boolean isAtLimit(TileGrid grid, double deviceScale) {
        return grid.side() >= Math.floor(UIScale.scale(LARGEST) * deviceScale);
    }

    TileGrid grid(int tiles, int width, int height, double deviceScale) {
        TileGrid fitted = TileGrid.fitting(tiles, width, height, (int) (largestFitted() * deviceScale));
        return factor == 1
                ? fitted
                : TileGrid.sized(
                        tiles,
                        width,
                        Math.min(Math.floor(UIScale.scale(LARGEST) * deviceScale), fitted.side() * factor));
    }
}
