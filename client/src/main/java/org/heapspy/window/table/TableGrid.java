package org.heapspy.window.table;

import com.formdev.flatlaf.util.UIScale;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.TableCellRenderer;
import javax.swing.table.TableColumn;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.NotAnInput;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The {@code JTable} inside a {@link TableView}. It computes only the visible cells, so a million rows cost no more than ten. */
final class TableGrid extends JTable {
    private static final long serialVersionUID = 1;
    private static final int SAMPLED_ROWS = 48;
    private static final int LEAST_WORDS_WIDTH = 150;
    /** The share of the table's width that a text column may take if there is also a column of values. */
    private static final double WIDEST_BESIDE_VALUES = 0.4;

    private final Model model = new Model();
    private final JLabel empty;
    private final transient Listener listener;

    @NotAnInput
    private transient ShownRows rows = ShownRows.NONE;

    @NotAnInput
    private boolean updating;

    /** Receives the user's actions on the table. */
    interface Listener {
        void picked(int id);

        void toggled(int id);

        void clickedHeading(ShownColumn column);

        /** Enter or a double click on a row that has no children. */
        void chose(int id);

        List<JComponent> menuFor(int id);
    }

    TableGrid(String what, Listener listener) {
        this.listener = listener;
        Widgets.withoutPlaybackKeys(Widgets.named("Table of " + what, this));
        setModel(model);
        setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        setFillsViewportHeight(true);
        setDefaultRenderer(Object.class, new CellRenderer(() -> rows));
        getTableHeader().setReorderingAllowed(false);
        // Tab moves on to the next control, and not through every cell.
        setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
        setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
        empty = Widgets.quiet(Widgets.label("Empty table of " + what));
        setLayout(new MigLayout());
        empty.setHorizontalAlignment(SwingConstants.CENTER);
        add(empty, "pos 0 0 100% 100%");
        addListeners();
    }

    void show(ShownRows shown, int selectedId) {
        boolean sameColumns = headingsOf(shown).equals(headingsOf(rows));
        rows = shown;
        updating = true;
        if (sameColumns) {
            resizeAndRepaint();
        } else {
            model.fireTableStructureChanged();
        }
        updating = false;
        sizeColumns();
        empty.setText(Printable.line(shown.whenEmpty()));
        empty.setVisible(shown.size() == 0);
        select(selectedId, false);
    }

    void select(int id, boolean reveal) {
        int row = rows.rowOf(id);
        updating = true;
        if (row < 0) {
            clearSelection();
        } else if (row != getSelectedRow()) {
            setRowSelectionInterval(row, row);
        }
        updating = false;
        if (reveal && row >= 0) {
            reveal(row);
        }
    }

    @Override
    public void doLayout() {
        super.doLayout();
        getLayout().layoutContainer(this);
    }

    // Scroll sideways instead of squeezing columns below their minimum widths.
    @Override
    public boolean getScrollableTracksViewportWidth() {
        return getUI().getMinimumSize(this).width <= getParent().getWidth();
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        int row = rowAtPoint(event.getPoint());
        int at = columnAtPoint(event.getPoint());
        if (row < 0 || at < 0 || at >= rows.columns().size()) {
            return null;
        }
        ShownColumn column = rows.columns().get(at);
        Object whole = column instanceof ShownColumn.Values ? column.text(rows.id(row)) : column.exact(rows.id(row));
        return whole == null || whole.toString().isEmpty()
                ? null
                : Printable.shortened(Printable.line(column.savedName() + ": " + whole), 200);
    }

    /** Scrolls a hidden row to the middle, so that its neighbours are visible too. */
    private void reveal(int row) {
        getParent().getParent().validate();
        Rectangle view = getVisibleRect();
        if (!view.contains(new Rectangle(view.x, row * getRowHeight(), 1, getRowHeight()))) {
            int first = Math.max(0, row - (view.height / getRowHeight() - 1) / 2);
            scrollRectToVisible(new Rectangle(view.x, first * getRowHeight(), 1, view.height));
        }
    }

    private void addListeners() {
        getSelectionModel().addListSelectionListener(event -> {
            if (!updating && getSelectedRow() >= 0) {
                listener.picked(rows.id(getSelectedRow()));
            }
        });
        getTableHeader().addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                int column = getTableHeader().columnAtPoint(event.getPoint());
                if (column >= 0 && column < rows.columns().size()) {
                    listener.clickedHeading(rows.columns().get(column));
                }
            }
        });
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                int row = rowAtPoint(event.getPoint());
                if (row >= 0 && SwingUtilities.isRightMouseButton(event)) {
                    setRowSelectionInterval(row, row);
                    Widgets.popUp(TableGrid.this, event.getPoint(), listener.menuFor(rows.id(row)));
                } else if (row >= 0
                        && (event.getClickCount() == 2 || (rows.canOpen(row) && isOnArrow(event.getX(), row)))) {
                    open(row);
                }
            }
        });
        bind("ENTER", this::open);
        Stream.of("CONTEXT_MENU", "shift F10")
                .forEach(key -> bind(
                        key,
                        row -> Widgets.popUp(
                                this, getCellRect(row + 1, 0, true).getLocation(), listener.menuFor(rows.id(row)))));
    }

    /** Makes the left and right arrows close and open rows. Only for a source with no timeline to step through. */
    void openWithArrowKeys() {
        bind("RIGHT", row -> {
            if (rows.canOpen(row) && !rows.isOpen(row)) {
                listener.toggled(rows.id(row));
            } else {
                changeSelection(Math.min(row + 1, rows.size() - 1), 0, false, false);
            }
        });
        bind("LEFT", row -> {
            if (rows.isOpen(row)) {
                listener.toggled(rows.id(row));
            } else if (rows.parentOf(row) >= 0) {
                changeSelection(rows.parentOf(row), 0, false, false);
            }
        });
    }

    private void open(int row) {
        if (rows.canOpen(row)) {
            listener.toggled(rows.id(row));
        } else {
            listener.chose(rows.id(row));
        }
    }

    private void bind(String key, IntConsumer onRow) {
        getInputMap().put(KeyStroke.getKeyStroke(key), key);
        getActionMap()
                .put(key, new UiAction(key, () -> onRow.accept(getSelectedRow())).when(() -> getSelectedRow() >= 0));
    }

    private boolean isOnArrow(int x, int row) {
        int inCell = x - getCellRect(row, CellRenderer.treeColumn(rows), true).x;
        return inCell >= 0 && inCell < CellRenderer.arrowEnd(rows, row);
    }

    /**
     * Columns grow with their contents but never shrink, so that a live table does not jitter. The column of values
     * takes the remaining width, or else a blank last column does.
     */
    private void sizeColumns() {
        boolean hasValues = rows.columns().stream().anyMatch(ShownColumn.Values.class::isInstance);
        int widest = hasValues && getParent().getWidth() > 0
                ? (int) (WIDEST_BESIDE_VALUES * getParent().getWidth())
                : Integer.MAX_VALUE;
        for (int at = 0; at < rows.columns().size(); at++) {
            TableColumn column = getColumnModel().getColumn(at);
            boolean numeric = rows.columns().get(at) instanceof ShownColumn.Numbers;
            if (rows.columns().get(at) instanceof ShownColumn.Values) {
                column.setMinWidth(UIScale.scale(LEAST_WORDS_WIDTH));
                column.setPreferredWidth(column.getMinWidth());
                column.setHeaderRenderer(headingAligned(SwingConstants.LEFT));
                continue;
            }
            int heading = getFontMetrics(getFont()).stringWidth(rows.heading(at)) + UIScale.scale(18);
            int width = Math.max(heading, Math.min(widest, widestCell(at))) + UIScale.scale(6);
            if (column.getHeaderRenderer() == null || width + UIScale.scale(10) > column.getMaxWidth()) {
                column.setMaxWidth(width + UIScale.scale(10));
                column.setMinWidth(
                        numeric ? width : Math.max(heading, Math.min(width, UIScale.scale(LEAST_WORDS_WIDTH))));
                column.setPreferredWidth(column.getMaxWidth());
                column.setHeaderRenderer(headingAligned(numeric ? SwingConstants.RIGHT : SwingConstants.LEFT));
            }
        }
        TableColumn blank = getColumnModel().getColumn(rows.columns().size());
        blank.setMinWidth(0);
        blank.setPreferredWidth(0);
        blank.setMaxWidth(hasValues ? 0 : Integer.MAX_VALUE);
    }

    private TableCellRenderer headingAligned(int alignment) {
        return (table, value, selected, focused, row, at) -> {
            var label = (JLabel) getTableHeader()
                    .getDefaultRenderer()
                    .getTableCellRendererComponent(table, value, selected, focused, row, at);
            label.setHorizontalAlignment(alignment);
            return label;
        };
    }

    private int widestCell(int column) {
        int samples = Math.min(rows.size(), SAMPLED_ROWS);
        int inView = Math.max(0, rowAtPoint(getVisibleRect().getLocation()));
        return IntStream.concat(
                        IntStream.range(0, samples).map(sample -> (int) ((rows.size() - 1L) * (sample + 1) / samples)),
                        IntStream.range(inView, Math.min(rows.size(), inView + SAMPLED_ROWS)))
                .map(row -> prepareRenderer(getCellRenderer(row, column), row, column)
                        .getPreferredSize()
                        .width)
                .max()
                .orElse(0);
    }

    private static List<String> headingsOf(ShownRows shown) {
        return IntStream.range(0, shown.columns().size())
                .mapToObj(shown::heading)
                .toList();
    }

    private final class Model extends AbstractTableModel {
        private static final long serialVersionUID = 1;

        @Override
        public int getRowCount() {
            return rows.size();
        }

        @Override
        public int getColumnCount() {
            return rows.columns().size() + 1;
        }

        @Override
        public String getColumnName(int column) {
            return column < rows.columns().size() ? rows.heading(column) : " ";
        }

        @Override
        public Object getValueAt(int row, int column) {
            return column < rows.columns().size()
                    ? Printable.text(rows.columns().get(column).text(rows.id(row)))
                            .replace('\n', ' ')
                    : "";
        }
    }
}
