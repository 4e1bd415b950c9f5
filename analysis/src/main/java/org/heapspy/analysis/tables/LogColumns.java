package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.model.Report.Entry;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of a trace's entries. */
public final class LogColumns {
    public static final Column<Entry, String> TIME = Column.text("time", "Time", Entry::time);
    public static final Column<Entry, String> THREAD = Column.text("thread", "Thread", Entry::thread);
    public static final Column<Entry, String> ID = Column.text("id", "Id", Entry::id);
    public static final Column<Entry, String> TYPE = Column.text("type", "Type", Entry::type);
    public static final Column<Entry, String> TEXT = Column.text("text", "Text", Entry::text);

    public static final Table<Entry> TABLE = new Table<>(List.of(
            Column.of("ticks", "Ticks", Type.ID, Entry::ticks),
            TIME,
            THREAD,
            ID,
            TYPE,
            Column.number("depth", "Depth", Type.COUNT, Entry::depth),
            TEXT,
            Column.textUnlessEmpty("threadName", "Thread's name", Entry::threadName),
            Column.textUnlessEmpty("typeName", "Type's name", Entry::typeName)));

    private LogColumns() {}

    public static RowSource<Entry> rows() {
        return RowSource.ofReports(TABLE, Entry.class, (entry, rows) -> {
            if (!entry.isGap()) {
                rows.accept(entry);
            }
        });
    }
}
