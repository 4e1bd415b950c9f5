package org.heapspy.paint;

import java.util.Arrays;

/** Shares a height among spaces so that their tiles come out alike in size. */
public final class SpaceHeights {
    private SpaceHeights() {}

    /** Each space gets at least {@code least}, and no tile needs to be larger than {@code largestTile}. */
    public static int[] share(int[] tiles, int width, int height, int least, int largestTile) {
        int[] heights = at(side(tiles, width, height, least, largestTile), tiles, width, least);
        int total = Arrays.stream(heights).sum();
        return Arrays.stream(heights)
                .map(own -> Math.max(own, (int) ((long) own * height / total)))
                .toArray();
    }

    /** The side of the largest tile with which all spaces fit. */
    public static double side(int[] tiles, int width, int height, int least, int largestTile) {
        double fits = 1e-3;
        double tooLarge = largestTile + 1;
        for (int step = 0; step < 30; step++) {
            double side = (fits + tooLarge) / 2;
            if (Arrays.stream(at(side, tiles, width, least)).asLongStream().sum() <= height) {
                fits = side;
            } else {
                tooLarge = side;
            }
        }
        return fits;
    }

    private static int[] at(double side, int[] tiles, int width, int least) {
        double size = side >= TileShapes.SMALLEST ? Math.floor(side) : side;
        double columns = Math.max(1, Math.floor(width / size));
        return Arrays.stream(tiles)
                .map(count -> Math.max(least, (int) Math.ceil(Math.ceil(count / columns) * size)))
                .toArray();
    }
}
