package org.heapspy.window.tabs;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Tasks;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.TableView;

/** A tab that shows a table, with a filter field beside the tab titles. */
abstract class TableTab extends Tab {
    final TableView table;

    TableTab(TabKind kind, Tasks tasks, Exports exports) {
        super(kind);
        table = new TableView(kind.title().toLowerCase(Locale.ROOT), tasks, exports, this::rows);
    }

    /** Runs on the Swing thread, and returns the background job that computes the rows. */
    abstract BackgroundWorker.Job<Rows> rows();

    /** The menu items that come before those for sorting and exporting. */
    List<JComponent> extraMenuItems() {
        return List.of();
    }

    @Override
    JComponent content() {
        return table.content();
    }

    @Override
    List<JComponent> controls() {
        return List.of(table.filter());
    }

    @Override
    final List<JComponent> menuItems() {
        return Stream.concat(extraMenuItems().stream(), table.menuItems().stream())
                .toList();
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
