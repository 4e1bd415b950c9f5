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
abstract class TableTab implements Tab {
    final TableView table;
    private final TabKind kind;

    TableTab(TabKind kind, Tasks tasks, Exports exports) {
        this.kind = kind;
        table = new TableView(kind.title().toLowerCase(Locale.ROOT), tasks, exports, this::rows);
    }

    /** Runs on the Swing thread, and returns the background job that computes the rows. */
    abstract BackgroundWorker.Job<Rows> rows();

    /** The menu items that come before those for sorting and exporting. */
    List<JComponent> choices() {
        return List.of();
    }

    @Override
    public final TabKind kind() {
        return kind;
    }

    @Override
    public JComponent content() {
        return table.content();
    }

    @Override
    public List<JComponent> controls() {
        return List.of(table.filter());
    }

    @Override
    public final List<JComponent> menuItems() {
        return Stream.concat(choices().stream(), table.menuItems().stream()).toList();
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
