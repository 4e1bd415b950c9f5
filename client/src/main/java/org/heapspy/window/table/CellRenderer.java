package org.heapspy.window.table;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.Icon;
import javax.swing.JTable;
import javax.swing.UIManager;
import javax.swing.table.DefaultTableCellRenderer;
import org.heapspy.paint.Meaning;
import org.jspecify.annotations.Nullable;

/** Draws a cell. Numbers are right-aligned, and text may follow an indent, an expand arrow and a coloured dot. */
final class CellRenderer extends DefaultTableCellRenderer {
    private static final long serialVersionUID = 1;
    private static final int STEP = 16;
    private static final int DEEPEST_INDENT = 40;

    private final transient Supplier<ShownRows> rows;

    CellRenderer(Supplier<ShownRows> rows) {
        this.rows = rows;
    }

    /** The column with the expand arrows, which is the first text column, or -1. */
    static int treeColumn(ShownRows rows) {
        return rows.isTree()
                ? IntStream.range(0, rows.columns().size())
                        .filter(column -> rows.columns().get(column) instanceof ShownColumn.Words)
                        .findFirst()
                        .orElse(-1)
                : -1;
    }

    /** The x coordinate of the right edge of a row's expand arrow, within its cell. */
    static int arrowEnd(ShownRows rows, int row) {
        return UIScale.scale(8 + STEP * (Math.min(DEEPEST_INDENT, rows.depth(row)) + 1));
    }

    @Override
    public Component getTableCellRendererComponent(
            JTable table, Object value, boolean selected, boolean focused, int row, int at) {
        super.getTableCellRendererComponent(table, value, selected, false, row, at);
        ShownRows shown = rows.get();
        ShownColumn column = at < shown.columns().size() ? shown.columns().get(at) : null;
        setHorizontalAlignment(column instanceof ShownColumn.Numbers ? RIGHT : LEFT);
        setIconTextGap(0);
        setIcon(
                column instanceof ShownColumn.Words words
                        ? prefixOf(shown, words, row, at == treeColumn(shown))
                        : null);
        String state = shown.isOpen(row) ? "open" : "closed";
        getAccessibleContext().setAccessibleDescription(at == treeColumn(shown) && shown.canOpen(row) ? state : null);
        return this;
    }

    private static Prefix prefixOf(ShownRows shown, ShownColumn.Words words, int row, boolean inTree) {
        int id = shown.id(row);
        int steps = Math.min(DEEPEST_INDENT, words.indent().applyAsInt(id) + (inTree ? shown.depth(row) : 0));
        Icon arrow = UIManager.getIcon(shown.isOpen(row) ? "Tree.expandedIcon" : "Tree.collapsedIcon");
        return new Prefix(
                steps + (inTree ? 1 : 0),
                inTree && shown.canOpen(row) ? arrow : null,
                words.meaning().apply(id));
    }

    private record Prefix(
            int steps, @Nullable Icon arrow, @Nullable Meaning dot) implements Icon {
        @Override
        public void paintIcon(Component on, Graphics graphics, int x, int y) {
            int step = UIScale.scale(STEP);
            if (arrow != null) {
                arrow.paintIcon(on, graphics, x + (steps - 1) * step, y + (step - arrow.getIconHeight()) / 2);
            }
            if (dot != null) {
                var g = (Graphics2D) graphics.create();
                g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
                g.setColor(UIManager.getColor(dot.key()));
                g.fill(new Ellipse2D.Double(x + steps * step, y + step * 0.22, step * 0.56, step * 0.56));
                g.dispose();
            }
        }

        @Override
        public int getIconWidth() {
            return UIScale.scale(STEP) * (steps + (dot == null ? 0 : 1));
        }

        @Override
        public int getIconHeight() {
            return UIScale.scale(STEP);
        }
    }
}
