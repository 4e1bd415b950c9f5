package org.heapspy.paint;

import org.heapspy.model.ControlBits;

/** Draws tiles that are large enough to have shapes. Each kind differs in shape, not in colour alone. */
final class TileShapes {
    static final int SMALLEST = 5;
    private static final int CLASSIC_OUTLINE = 0x404040;

    private final Pixels pixels;
    private final ViewOptions options;
    private final int gap;
    private final int size;
    private final int pen;
    private final int frame;

    TileShapes(Pixels pixels, ViewOptions options, int pitch) {
        this.pixels = pixels;
        this.options = options;
        gap = 1 + pitch / 18;
        size = pitch - gap;
        pen = 1 + pitch / 40;
        frame = options.classic() ? CLASSIC_OUTLINE : options.theme().line;
    }

    int size() {
        return size;
    }

    void tile(int x, int y, int look, double level) {
        int rgb = TileLook.rgb(look);
        switch (TileLook.kind(look)) {
            case TileLook.NOTHING -> {}
            case TileLook.ZERO -> pixels.outline(x, y, size, size, pen, frame);
            case TileLook.NO_DATA -> centre(x, y, Math.max(1, size / 5), Math.max(1, size / 5), options.theme().quiet);
            case TileLook.UNUSED -> unused(x, y, rgb);
            case TileLook.OVER, TileLook.UNNAMED -> inset(x, y, rgb);
            case TileLook.UNDER, TileLook.SHRANK -> {
                pixels.fill(x, y, size, size, rgb);
                centre(
                        x,
                        y,
                        size / 2,
                        pen,
                        TileLook.kind(look) == TileLook.UNDER ? options.theme().text : options.canvas());
            }
            default -> filled(x, y, rgb, level);
        }
    }

    /** A link from a filled tile closes the gap to the next one, so that an object looks like one piece. */
    void controlMarks(int x, int y, int control, int look, double level) {
        boolean filled = TileLook.kind(look) == TileLook.RAMP || TileLook.kind(look) >= TileLook.NAMED;
        if ((control & ControlBits.LINK) != 0 && filled && !options.classic()) {
            pixels.fill(x + size, y + size - heightAt(level), gap, heightAt(level), TileLook.rgb(look));
        } else if ((control & ControlBits.LINK) != 0) {
            int thickness = Math.max(1, size / 5);
            int reach = Math.max(1, size / 5);
            pixels.fill(
                    x + size - reach,
                    y + (size - thickness) / 2,
                    gap + reach,
                    thickness,
                    options.classic() ? CLASSIC_OUTLINE : options.theme().quiet);
        }
        if ((control & ControlBits.SEPARATOR) != 0) {
            int ink = options.classic() ? Rgb.MASK : options.theme().text;
            int stem = Math.max(0, x - gap);
            int serif = Math.max(1, size / 8);
            pixels.fill(stem, y, gap, size, ink);
            pixels.fill(stem - serif, y, gap + 2 * serif, pen, ink);
            pixels.fill(stem - serif, y + size - pen, gap + 2 * serif, pen, ink);
        }
    }

    void ring(int x, int y) {
        pixels.outline(x, y, size, size, pen + 1, options.theme().text);
    }

    /** The user's marker: a corner turned down. */
    void marker(int x, int y) {
        int reach = Math.max(3, size * 2 / 5);
        for (int row = 0; row <= reach; row++) {
            pixels.fill(x, y + row, reach - row + 1, 1, options.canvas());
            pixels.fill(x, y + row, reach - row, 1, options.theme().text);
        }
    }

    private void filled(int x, int y, int rgb, double level) {
        int height = heightAt(level);
        if (height < size) {
            pixels.outline(x, y, size, size, pen, frame);
        }
        pixels.fill(x, y + size - height, size, height, rgb);
    }

    private int heightAt(double level) {
        return level >= 1 ? size : Math.max(1, (int) Math.round(size * level));
    }

    private void unused(int x, int y, int rgb) {
        if (options.classic()) {
            pixels.fill(x, y, size, size, rgb);
            pixels.outline(x, y, size, size, pen, frame);
            return;
        }
        pixels.fill(x, y, size, size, Rgb.blend(options.canvas(), rgb, 0.45));
        for (int step = size / 4; step < size - size / 4; step++) {
            pixels.fill(x + step, y + size - 1 - step, pen, 1, Rgb.blend(rgb, options.theme().quiet, 0.3));
        }
    }

    private void inset(int x, int y, int rgb) {
        int margin = Math.min(size / 3, Math.max(2, size / 5));
        pixels.outline(x, y, size, size, pen, options.classic() ? rgb : options.theme().text);
        centre(x, y, size - 2 * margin, size - 2 * margin, rgb);
    }

    private void centre(int x, int y, int w, int h, int rgb) {
        pixels.fill(x + (size - w) / 2, y + (size - h) / 2, w, h, rgb);
    }
}
