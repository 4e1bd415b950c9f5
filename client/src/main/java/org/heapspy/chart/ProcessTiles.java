package org.heapspy.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.heapspy.model.ProcessSample;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.timeline.Span;

/** Lays out a process's resident memory as tiles of one size, in the order of its addresses. Each run of pages starts a new tile. */
public final class ProcessTiles {
    private static final int LEAST_SIDE = 4;
    private static final int USUAL_SIDE = 14;
    private static final int MOST_SIDE = 26;
    private static final long SMALLEST_TILE = 64 << 10;

    private final List<ProcessSample.PageRun> runs;
    private final Rectangle room;
    private final long tileBytes;

    /** The first tile of each run, followed by the total number of tiles. */
    private final int[] firstTiles;

    private final int side;

    public ProcessTiles(ProcessSample sample, Rectangle room) {
        this.room = room;
        runs = sample.map().isEmpty()
                ? sample.kinds().keySet().stream()
                        .map(kind -> new ProcessSample.PageRun(0, 0, sample.bytesOf(kind), kind, ""))
                        .toList()
                : sample.map();
        long wanted = Math.max(fitting(USUAL_SIDE), 2L * runs.size() + 1);
        long bytes = SMALLEST_TILE;
        while (countWith(bytes) > wanted) {
            bytes *= 2;
        }
        tileBytes = bytes;
        firstTiles = new int[runs.size() + 1];
        for (int run = 0; run < runs.size(); run++) {
            firstTiles[run + 1] = firstTiles[run] + (int) tilesOf(runs.get(run), tileBytes);
        }
        side = IntStream.iterate(MOST_SIDE, size -> size > LEAST_SIDE, size -> size - 1)
                .filter(size -> fitting(size) >= firstTiles[runs.size()])
                .findFirst()
                .orElse(LEAST_SIDE);
    }

    public long tileBytes() {
        return tileBytes;
    }

    public Optional<ProcessSample.PageRun> runAt(Point point) {
        int column = (point.x - room.x) / side;
        int tile = (point.y - room.y) / side * columns() + column;
        int run = new Span(0, runs.size()).firstWhere(at -> firstTiles[at + 1] > tile);
        return room.contains(point) && column < columns() && run < runs.size()
                ? Optional.of(runs.get(run))
                : Optional.empty();
    }

    /** Runs that are not {@code lit} are faded. */
    public void paint(Graphics2D g, Theme theme, Predicate<ProcessSample.PageRun> lit) {
        for (int at = 0; at < runs.size(); at++) {
            ProcessSample.PageRun run = runs.get(at);
            int colour = lit.test(run) ? theme.of(run.kind()) : Rgb.blend(theme.canvas, theme.of(run.kind()), 0.3);
            for (int tile = firstTiles[at]; tile < firstTiles[at + 1]; tile++) {
                long bytes = Math.min(tileBytes, run.residentBytes() - (tile - firstTiles[at]) * tileBytes);
                int filled = Math.max(1, (int) ((side - 1) * bytes / tileBytes));
                int x = room.x + tile % columns() * side;
                int y = room.y + tile / columns() * side;
                g.setColor(new Color(Rgb.blend(theme.canvas, colour, 0.25)));
                g.fillRect(x, y, side - 1, side - 1);
                g.setColor(new Color(colour));
                g.fillRect(x, y + side - 1 - filled, side - 1, filled);
            }
        }
    }

    private int columns() {
        return Math.max(1, room.width / side);
    }

    private long fitting(int size) {
        return (long) (room.width / size) * (room.height / size);
    }

    private long countWith(long bytes) {
        return runs.stream().mapToLong(run -> tilesOf(run, bytes)).sum();
    }

    private static long tilesOf(ProcessSample.PageRun run, long bytes) {
        return run.residentBytes() <= 0 ? 0 : 1 + (run.residentBytes() - 1) / bytes;
    }
}
