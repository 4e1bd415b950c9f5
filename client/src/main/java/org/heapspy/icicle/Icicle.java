package org.heapspy.icicle;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** An icicle chart, laid out for a size: a row for each depth, in which a box is as wide as its bytes. */
public final class Icicle {
    private static final double LEAST_WIDTH = 2;
    private static final double LEAST_LINES_IN_ROW = 1.2;
    private static final double MOST_LINES_IN_ROW = 3.2;

    /** Narrower boxes do not count towards the depth that the rows must fit. */
    private static final double NOTICED_SHARE = 0.1;

    /** {@code keys} is the path to the block from the root. */
    public record Box(Block block, List<Object> keys, int depth, double from, double to) {}

    private final Blocks blocks;
    private final Dimension size;
    private final FontMetrics metrics;
    private final List<Box> boxes = new ArrayList<>();
    private final int rowHeight;
    private final int hiddenRows;
    private final int firstRow;

    /**
     * {@code zoom} is the path of keys to the block that fills the width. If not all rows fit, {@code scrolled} are
     * skipped.
     */
    public Icicle(Blocks blocks, List<?> zoom, int scrolled, Dimension size, FontMetrics metrics) {
        this.blocks = blocks;
        this.size = size;
        this.metrics = metrics;
        List<Block> path = blocks.root().along(zoom);
        Block top = path.get(path.size() - 1);
        place(new Box(top, path.stream().skip(1).map(Block::key).toList(), path.size() > 1 ? 0 : -1, 0, size.width));
        int rows = 1
                + boxes.stream()
                        .filter(box -> box.to - box.from >= NOTICED_SHARE * size.width)
                        .mapToInt(Box::depth)
                        .max()
                        .orElse(0);
        rowHeight = (int) Math.max(
                LEAST_LINES_IN_ROW * metrics.getHeight(),
                Math.min(MOST_LINES_IN_ROW * metrics.getHeight(), (double) size.height / rows));
        hiddenRows = Math.max(0, 1 + boxes.stream().mapToInt(Box::depth).max().orElse(0) - size.height / rowHeight);
        firstRow = Math.max(0, Math.min(hiddenRows, scrolled));
    }

    public List<Box> boxes() {
        return Collections.unmodifiableList(boxes);
    }

    /** The number of rows that do not fit, which is how far the chart can scroll. */
    public int hiddenRows() {
        return hiddenRows;
    }

    public Rectangle2D boundsOf(Box box) {
        int y = (box.depth - firstRow) * rowHeight;
        return new Rectangle2D.Double(
                box.from, blocks.rises() ? size.height - y - rowHeight : y, box.to - box.from, rowHeight);
    }

    public Optional<Box> at(Point point) {
        return boxes.stream().filter(box -> boundsOf(box).contains(point)).findFirst();
    }

    /** Outlines the box at the path {@code selected}, or its nearest ancestor that is wide enough to be drawn. */
    public void paint(Graphics2D graphics, Theme theme, List<?> selected) {
        var g = (Graphics2D) graphics.create();
        g.clipRect(0, 0, size.width, size.height);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        for (Box box : boxes) {
            g.setColor(new Color(box.block.rgb()));
            g.fill(shapeOf(box));
            label(g, box, theme);
        }
        boxes.stream()
                .filter(box ->
                        box.keys.size() <= selected.size() && box.keys.equals(selected.subList(0, box.keys.size())))
                .max(Comparator.comparingInt(Box::depth))
                .ifPresent(box -> {
                    g.setColor(new Color(theme.canvas));
                    g.setStroke(new BasicStroke(5));
                    g.draw(shapeOf(box));
                    g.setColor(new Color(theme.text));
                    g.setStroke(new BasicStroke(2));
                    g.draw(shapeOf(box));
                });
        g.dispose();
    }

    private void place(Box box) {
        if (box.depth >= 0) {
            boxes.add(box);
        }
        double perByte = (box.to - box.from) / Math.max(1, box.block.bytes());
        double from = box.from;
        for (Block child : box.block.children().get()) {
            double width = perByte * child.bytes();
            if (width >= LEAST_WIDTH) {
                place(new Box(
                        child,
                        Stream.concat(box.keys.stream(), Stream.of(child.key())).toList(),
                        box.depth + 1,
                        from,
                        from + width));
            }
            from += width;
        }
    }

    private Shape shapeOf(Box box) {
        Rectangle2D bounds = boundsOf(box);
        return new RoundRectangle2D.Double(
                bounds.getX() + 0.5, bounds.getY() + 1, bounds.getWidth() - 1, bounds.getHeight() - 2, 4, 4);
    }

    private void label(Graphics2D g, Box box, Theme theme) {
        Rectangle bounds = boundsOf(box).getBounds();
        int margin = metrics.getHeight() / 3;
        int room = bounds.width - 2 * margin;
        if (room < 2 * metrics.getHeight()) {
            return;
        }
        boolean twoLines = rowHeight >= 2 * metrics.getHeight() + 2;
        int baseline = bounds.y + (rowHeight - (twoLines ? 2 : 1) * metrics.getHeight()) / 2 + metrics.getAscent();
        int ink = theme.inkOn(box.block.rgb());
        g.setColor(new Color(ink));
        g.setFont(metrics.getFont().deriveFont(box.depth == 0 ? Font.BOLD : Font.PLAIN));
        String label = Paragraph.fitted(box.block.label(), g.getFontMetrics(), room);
        g.drawString(label, bounds.x + margin, baseline);
        int taken = twoLines ? 0 : g.getFontMetrics().stringWidth(label) + 2 * margin;
        g.setFont(metrics.getFont());
        g.setColor(new Color(Rgb.blend(ink, box.block.rgb(), 0.15)));
        Stream.of(box.block.sizeText(blocks.root().bytes()), Bytes.text(box.block.bytes()))
                .filter(text -> taken + metrics.stringWidth(text) <= room)
                .findFirst()
                .ifPresent(text ->
                        g.drawString(text, bounds.x + margin + taken, baseline + (twoLines ? metrics.getHeight() : 0)));
    }
}
