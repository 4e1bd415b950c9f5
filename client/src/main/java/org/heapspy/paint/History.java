package org.heapspy.paint;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.heapspy.wire.GarbledException;

/**
 * Paints one space's history, with tiles across and time down, on one thread. It paints every 2ⁿth safepoint, so that
 * cached rows stay valid as the run grows.
 */
public final class History {
    /** What to paint, and the most pixels to paint it in. */
    public record View(int spaceId, ViewOptions options, Span tiles, Span time, int width, int height) {
        public int stride() {
            return time.size() <= height ? 1 : Integer.highestOneBit((time.size() - 1) / Math.max(1, height)) * 2;
        }

        int tilesPerCell() {
            return Math.max(1, (tiles.size() + width - 1) / Math.max(1, width));
        }

        private List<Object> rowIdentity() {
            return List.of(spaceId, options, tiles, tilesPerCell());
        }
    }

    private final Timeline timeline;
    private Timeline.Reader reader;
    private Map<Integer, int[]> rows = new HashMap<>();
    private List<Object> rowIdentity = List.of();

    public History(Timeline timeline) {
        this.timeline = timeline;
        reader = timeline.reader();
    }

    /**
     * The picture, to be stretched over the view. Rows are made coarse to fine until {@code stop} says so, and a missing
     * row repeats the one above. {@link #isComplete} tells whether to call again.
     */
    public BufferedImage paint(View view, BooleanSupplier stop) throws IOException {
        int[] positions = positions(view);
        if (!rowIdentity.equals(view.rowIdentity())) {
            rowIdentity = view.rowIdentity();
            rows.clear();
            reader = timeline.reader((space, stream) ->
                    space.id() == view.spaceId() && view.options().shows(space, stream));
        }
        Map<Integer, int[]> old = rows;
        rows = new HashMap<>();
        Arrays.stream(positions).filter(old::containsKey).forEach(position -> rows.put(position, old.get(position)));
        for (int step : new int[] {32, 1}) {
            for (int row = 0; row < positions.length; row += step) {
                if (!rows.containsKey(positions[row])) {
                    rows.put(positions[row], row(view, positions[row]));
                    if (stop.getAsBoolean()) {
                        return compose(view);
                    }
                }
            }
        }
        return compose(view);
    }

    public boolean isComplete(View view) {
        return Arrays.stream(positions(view)).allMatch(rows::containsKey);
    }

    /** The event marks beside the picture. */
    public static void paintEvents(Graphics2D g, Rectangle gutter, RunIndex index, View view) {
        int[] events = EventMarks.along(
                index,
                TimeScale.even(view.time(), gutter.height),
                view.options().theme());
        for (int y = 0; y < events.length; y++) {
            if (events[y] != ViewOptions.NONE) {
                g.setColor(new Color(events[y]));
                g.fillRect(gutter.x, gutter.y + y, gutter.width, 1);
            }
        }
    }

    private BufferedImage compose(View view) {
        int stride = view.stride();
        var pixels = new Pixels(columns(view), stride == 1 ? view.time().size() : view.height());
        pixels.clear(view.options().canvas());
        int[] row = new int[0];
        for (int y = 0; y < pixels.height(); y++) {
            int position = view.time().part(y, pixels.height()).from();
            row = rows.getOrDefault(Math.max(view.time().from(), position - position % stride), row);
            System.arraycopy(row, 0, pixels.data, y * pixels.width(), row.length);
        }
        return pixels.image();
    }

    private int[] row(View view, int position) throws IOException {
        int[] row = new int[columns(view)];
        Arrays.fill(row, view.options().canvas());
        try {
            reader.readShared(position)
                    .space(view.spaceId())
                    .filter(space -> space.tiles() > view.tiles().from())
                    .ifPresent(space -> {
                        var tiles = new Span(
                                view.tiles().from(),
                                Math.min(space.tiles(), view.tiles().to()));
                        new CellSampler(new TileShading(space, view.options(), null), tiles, view.tilesPerCell())
                                .cells(tiles.from(), tiles.size(), row);
                    });
        } catch (GarbledException ignored) {
            // A damaged frame stays a blank row. The error is shown when the cursor moves there.
        }
        return row;
    }

    private static int columns(View view) {
        return Math.max(1, (view.tiles().size() + view.tilesPerCell() - 1) / view.tilesPerCell());
    }

    private static int[] positions(View view) {
        int stride = view.stride();
        Span time = view.time();
        return IntStream.iterate(time.from(), time::has, position -> position - position % stride + stride)
                .toArray();
    }
}
