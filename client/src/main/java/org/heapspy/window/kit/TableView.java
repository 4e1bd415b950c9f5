package org.heapspy.window.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableColumn;
import org.heapspy.text.Printable;

/** Shows a {@link TableData}. It asks only for the cells in view, so a million rows cost no more than ten. */
public final class TableView extends JTable {
    private static final long serialVersionUID = 1;

    private final Model model = new Model();
    private transient TableData data = new TableData(List.of(), 0);
    private boolean updating;
    private int stretched = -1;

    /** {@code picked} hears of the rows that the user selects. */
    public TableView(String name, IntConsumer picked) {
        Widgets.withoutPlaybackKeys(Widgets.named(name, this));
        setModel(model);
        setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        setFillsViewportHeight(true);
        getTableHeader().setReorderingAllowed(false);
        // Tab moves on to the next control, and not through every cell.
        setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
        setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
        getSelectionModel().addListSelectionListener(event -> {
            if (!updating && getSelectedRow() >= 0) {
                picked.accept(getSelectedRow());
            }
        });
    }

    /** Gives one column the spare room, and the others what their first rows need. */
    public TableView stretching(int column) {
        stretched = column;
        return this;
    }

    public void onHeading(IntConsumer clicked) {
        getTableHeader().addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                int column = getTableHeader().columnAtPoint(event.getPoint());
                if (column >= 0) {
                    clicked.accept(column);
                }
            }
        });
    }

    /** Selects a row, and shows what comes before and after it. */
    public void centreOn(int row) {
        select(row, false);
        getParent().getParent().validate();
        Rectangle view = getVisibleRect();
        scrollRectToVisible(new Rectangle(
                view.x, Math.max(0, row - view.height / getRowHeight() / 2) * getRowHeight(), 1, view.height));
    }

    public TableData data() {
        return data;
    }

    /** With a row to select, or -1. */
    public void show(TableData shown, int selected) {
        boolean sameFields = shown.headings().equals(data.headings());
        boolean wasEmpty = data.rows() == 0;
        data = shown;
        updating = true;
        if (sameFields && !wasEmpty) {
            resizeAndRepaint();
        } else {
            model.fireTableStructureChanged();
            alignColumns();
        }
        updating = false;
        select(selected, false);
    }

    public void select(int row, boolean reveal) {
        updating = true;
        if (row < 0 || row >= data.rows()) {
            clearSelection();
        } else if (row != getSelectedRow()) {
            setRowSelectionInterval(row, row);
        }
        updating = false;
        if (reveal && row >= 0) {
            scrollRectToVisible(new Rectangle(getVisibleRect().x, row * getRowHeight(), 1, getRowHeight()));
        }
    }

    // Many streams scroll sideways, and are not squeezed.
    @Override
    public boolean getScrollableTracksViewportWidth() {
        return getMinimumSize().width <= getParent().getWidth();
    }

    private void alignColumns() {
        for (int column = 0; column < data.fields().size(); column++) {
            var renderer = new DefaultTableCellRenderer();
            boolean numeric = data.fields().get(column).numeric();
            renderer.setHorizontalAlignment(numeric ? SwingConstants.RIGHT : SwingConstants.LEFT);
            TableColumn shown = getColumnModel().getColumn(column);
            shown.setCellRenderer(renderer);
            int heading = getFontMetrics(getFont()).stringWidth(data.heading(column)) + UIScale.scale(16);
            shown.setMinWidth(Math.max(heading, leastWidth(column)));
            shown.setPreferredWidth(column == stretched ? Short.MAX_VALUE : shown.getMinWidth());
            shown.setHeaderRenderer((table, value, selected, focused, row, at) -> {
                var label = (JLabel) getTableHeader()
                        .getDefaultRenderer()
                        .getTableCellRendererComponent(table, value, selected, focused, row, at);
                label.setHorizontalAlignment(renderer.getHorizontalAlignment());
                return label;
            });
        }
    }

    private int leastWidth(int column) {
        if (data.fields().get(column).numeric()) {
            return UIScale.scale(100);
        }
        return stretched < 0 || column == stretched ? UIScale.scale(200) : widthOf(column);
    }

    private int widthOf(int column) {
        int widest = IntStream.range(0, Math.min(data.rows(), 64))
                .map(sample -> (int) ((long) sample * data.rows() / Math.min(data.rows(), 64)))
                .map(row -> getFontMetrics(getFont())
                        .stringWidth(data.fields().get(column).text().apply(row)))
                .max()
                .orElse(0);
        return Math.min(UIScale.scale(300), widest + UIScale.scale(20));
    }

    private final class Model extends AbstractTableModel {
        private static final long serialVersionUID = 1;

        @Override
        public int getRowCount() {
            return data.rows();
        }

        @Override
        public int getColumnCount() {
            return data.fields().size();
        }

        @Override
        public String getColumnName(int column) {
            return Printable.line(data.heading(column));
        }

        @Override
        public Object getValueAt(int row, int column) {
            return Printable.text(data.fields().get(column).text().apply(row)).replace('\n', ' ');
        }
    }
}
