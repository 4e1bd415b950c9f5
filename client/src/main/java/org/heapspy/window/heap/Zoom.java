package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import org.heapspy.observe.Property;
import org.heapspy.paint.TileGrid;

/** How large tiles are drawn, in every space, relative to the size at which they fit. */
public final class Zoom {
    static final double STEP = 1.5;
    private static final int LARGEST_FITTED = 84;
    private static final int LARGEST = 128;

    private final Property<Integer> largestFitted = new Property<>(LARGEST_FITTED);
    private final Property<Double> factor = new Property<>(1.0);

    /** {@code largestTile} is in points, or 0 for the usual. */
    public Zoom(int largestTile) {
        largestFitted.set(largestTile == 0 ? LARGEST_FITTED : largestTile);
    }

    public void fit() {
        factor.set(1.0);
        largestFitted.set(LARGEST_FITTED);
    }

    void multiply(double by) {
        factor.set(factor.get() * by < 1.01 ? 1 : factor.get() * by);
    }

    int largestFitted() {
        return UIScale.scale(largestFitted.get());
    }

    boolean isAtLimit(TileGrid grid, double deviceScale) {
        return grid.side() >= Math.floor(UIScale.scale(LARGEST) * deviceScale);
    }

    TileGrid grid(int tiles, int width, int height, double deviceScale) {
        TileGrid fitted = TileGrid.fitting(tiles, width, height, (int) (largestFitted() * deviceScale));
        return factor.get() == 1
                ? fitted
                : TileGrid.sized(
                        tiles,
                        width,
                        Math.min(Math.floor(UIScale.scale(LARGEST) * deviceScale), fitted.side() * factor.get()));
    }
}
