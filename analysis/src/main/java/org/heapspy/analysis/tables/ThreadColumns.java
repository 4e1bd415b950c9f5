package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of threads. Each row nests its frames, and each frame nests its local variables. */
public final class ThreadColumns {
    private static final Table<ThreadMemory.Local> LOCALS = new Table<>(List.of(
            Column.of("address", "Address", Type.ADDRESS, ThreadMemory.Local::address),
            Column.text("class", "Class", ThreadMemory.Local::className),
            Column.number("retainedBytes", "Retained", Type.BYTES, ThreadMemory.Local::retainedBytes)));

    private static final Table<ThreadMemory.Call> FRAMES = new Table<>(List.of(
            Column.text(
                    "method",
                    "Method",
                    call -> call.frame().className() + "." + call.frame().method()),
            Column.of("locals", "Locals", Type.rowOf(LOCALS).list(), ThreadMemory.Call::locals),
            Column.textUnlessEmpty("file", "File", call -> call.frame().file()),
            Column.number("line", "Line", Type.ID, call -> call.frame().line())));

    public static final Table<ThreadMemory.Row> TABLE = new Table<>(List.of(
            Column.text("name", "Thread", row -> row.thread().name()),
            Column.of("virtual", "Virtual", Type.FLAG, row -> row.thread().virtual()),
            Column.number("retainedBytes", "Retained", Type.BYTES, ThreadMemory.Row::retainedBytes),
            Column.of("outOfMemory", "Out of memory", Type.FLAG, ThreadMemory.Row::outOfMemory),
            Column.of("frames", "Frames", Type.rowOf(FRAMES).list(), ThreadMemory.Row::calls)));

    private ThreadColumns() {}
}
