package org.heapspy.objects;

import static java.util.Objects.requireNonNull;

import java.awt.Dimension;
import java.awt.Point;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assigns grid cells to a graph's roots and objects. The target of an object's last field goes to its right, as in a
 * list, and other targets start new rows. Roots are keyed by name, and objects by identity.
 */
final class GraphGrid {
    final int columns;
    final int rows;

    private final Map<Object, Point> cells = new LinkedHashMap<>();
    private final Set<Point> taken = new HashSet<>();

    GraphGrid(int columns, int rows) {
        this.columns = columns;
        this.rows = rows;
    }

    @Nullable
    Point cellOf(Object key) {
        return cells.get(key);
    }

    /** Frees the cells of all other keys, if the new ones among {@code keys} would not fit otherwise. */
    void makeRoomFor(Set<Object> keys) {
        if (keys.stream().filter(key -> !cells.containsKey(key)).count() > (long) columns * rows - cells.size()) {
            cells.keySet().retainAll(keys);
            taken.retainAll(cells.values());
        }
    }

    /** The size of the part that is in use. */
    Dimension used() {
        return new Dimension(
                taken.stream().mapToInt(cell -> cell.x + 1).max().orElse(1),
                taken.stream().mapToInt(cell -> cell.y + 1).max().orElse(1));
    }

    /** {@code targets} gives an object's targets in field order. {@code target} may be null. */
    void addRoot(Object root, @Nullable Object target, Function<Object, List<Object>> targets) {
        if (!cells.containsKey(root)) {
            Point near = cells.get(target);
            take(root, near == null ? freshRow(0, 0) : nearestFree(near.x - 1, near.y));
        }
        if (target != null) {
            spread(target, requireNonNull(cells.get(root)), true, targets, new HashSet<>());
        }
    }

    /** For an object that no root leads to. */
    void addObject(Object object, Function<Object, List<Object>> targets) {
        if (!cells.containsKey(object)) {
            take(object, freshRow(Math.min(1, columns - 1), 0));
            spread(object, new Point(), true, targets, new HashSet<>());
        }
    }

    void addBeside(Object key, Point neighbour) {
        if (!cells.containsKey(key)) {
            take(key, nearestFree(neighbour.x + 1, neighbour.y));
        }
    }

    private void spread(
            Object object, Point parent, boolean isLast, Function<Object, List<Object>> targets, Set<Object> seen) {
        if (!seen.add(object)) {
            return;
        } else if (!cells.containsKey(object)) {
            take(object, childOf(parent, isLast));
        }
        List<Object> children = targets.apply(object);
        for (int child = children.size() - 1; child >= 0; child--) {
            spread(children.get(child), requireNonNull(cells.get(object)), child == children.size() - 1, targets, seen);
        }
    }

    private Point childOf(Point parent, boolean isLast) {
        if (!isLast) {
            return freshRow(parent.x, parent.y + 1);
        }
        return parent.x + 1 < columns
                ? nearestFree(parent.x + 1, parent.y)
                : freshRow(Math.min(1, columns - 1), parent.y + 1);
    }

    /**
     * A cell in the first row from {@code fromRow} on that is free from {@code column} to its end, or else the best
     * free cell.
     */
    private Point freshRow(int column, int fromRow) {
        return IntStream.range(fromRow, rows)
                .filter(row -> taken.stream().noneMatch(cell -> cell.y == row && cell.x >= column))
                .mapToObj(row -> new Point(column, row))
                .findFirst()
                .orElseGet(() -> fromRow > 0 ? nearestFree(column, fromRow) : roomiest());
    }

    private Point roomiest() {
        return free().max(Comparator.comparingLong(start -> IntStream.range(start.x, columns)
                        .takeWhile(x -> !taken.contains(new Point(x, start.y)))
                        .count()))
                .orElseThrow();
    }

    private Point nearestFree(int column, int row) {
        return free().min(Comparator.comparingDouble(
                        cell -> Math.abs(cell.x - column) + Math.abs(cell.y - row) * (cell.y < row ? 1.4 : 0.9)))
                .orElseThrow();
    }

    private Stream<Point> free() {
        return IntStream.range(0, columns * rows)
                .mapToObj(at -> new Point(at % columns, at / columns))
                .filter(cell -> !taken.contains(cell));
    }

    private void take(Object key, Point cell) {
        cells.put(key, cell);
        taken.add(cell);
    }
}
