package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.paint.TileGrid;

/** The zoom of all spaces, as a factor on the tile size at which they fit. */
public final class Zoom {
    static final double STEP = 1.5;
    private static final int LARGEST_FITTED = 84;
    private static final int LARGEST = 128;

    private final Property<Integer> largestFitted = new Property<>(LARGEST_FITTED);
    private final Property<Double> factor = new Property<>(1.0);
    private final Property<Integer> sharedLimit = new Property<>(Integer.MAX_VALUE);

    @NotAnInput
    private double sharedFactor = 1;

    /** {@code largestTile} is in points, or 0 for the default. */
    public Zoom(int largestTile) {
        largestFitted.set(largestTile == 0 ? LARGEST_FITTED : largestTile);
    }

    public void fit() {
        factor.set(1.0);
        largestFitted.set(LARGEST_FITTED);
    }

    void copyFrom(Zoom other) {
        factor.set(other.factor.get());
        largestFitted.set(other.largestFitted.get());
    }

    void multiply(double by) {
        factor.set(factor.get() * by < 1.01 ? 1 : factor.get() * by);
    }

    int largestFitted() {
        return Math.min(sharedLimit.get(), largestAlone());
    }

    int largestAlone() {
        return UIScale.scale(largestFitted.get());
    }

    /** Limits the tile size to one that the other side can match, and copies any change of zoom to the other side. */
    void shareWith(Zoom other, int limit) {
        sharedLimit.set(limit);
        if (factor.get() != sharedFactor) {
            sharedFactor = factor.get();
            other.sharedFactor = sharedFactor;
            other.factor.set(sharedFactor);
        }
    }

    void stopSharing() {
        sharedLimit.set(Integer.MAX_VALUE);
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
