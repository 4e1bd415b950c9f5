package org.heapspy.picture;

import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.RunTraits;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;

/** A heap with no words: the tiles that are in use, of all spaces in a row, filling a small picture. */
public final class Thumbnail {
    private static final int MOST_TILES = 1100;

    private Thumbnail() {}

    public static void paint(Pixels pixels, Frame frame, RunTraits traits, Theme theme) {
        ViewOptions options = ViewOptions.opening(traits, frame.layouts(), theme);
        int[] looks = frame.spaces().stream()
                .map(space -> new TileShading(space, options, null))
                .flatMapToInt(shading -> IntStream.range(0, shading.space().tiles())
                        .filter(shading.space()::isUsed)
                        .map(shading::look))
                .toArray();
        int side = Math.max(2, (int) Math.round(Math.sqrt((double) pixels.width() * pixels.height() / MOST_TILES) + 1));
        int columns = Math.max(1, pixels.width() / side);
        int cells = columns * (pixels.height() / side);
        for (int cell = 0; cell < cells && looks.length > 0; cell++) {
            int look = looks[(int) ((long) cell * looks.length / cells)];
            pixels.fill(cell % columns * side + 1, cell / columns * side + 1, side - 1, side - 1, look & Rgb.MASK);
        }
    }
}
