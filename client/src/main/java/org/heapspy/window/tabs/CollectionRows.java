package org.heapspy.window.tabs;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.heapspy.model.CollectionFields;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.paint.Meaning;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.Column;
import org.heapspy.table.PauseColumns;
import org.heapspy.table.Unit;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.window.table.ShownColumn;
import org.jspecify.annotations.Nullable;

/** The rows of the Collections tab. A collection's id is its index in the collection table, and a pause's id is {@code ~index}. */
final class CollectionRows {
    private final RunIndex index;
    private final CollectionTable table;

    CollectionRows(RunIndex index) {
        this.index = index;
        table = index.collectionTable();
    }

    /** The process column, counting from 1. It is blank if the run has only one process. */
    static <R> Column<R, Long> numberedFromOne(Column<R, Long> process, RunIndex index) {
        return index.processes().size() > 1 ? process.map(place -> place + 1) : process.reading(row -> null);
    }

    List<ShownColumn> columns() {
        return List.of(
                shown(numberedFromOne(CollectionColumns.PROCESS, index)),
                shown(CollectionColumns.GC_ID),
                shown(CollectionColumns.START, PauseColumns.START),
                ShownColumn.words(
                                CollectionColumns.SCOPE.title(),
                                id -> id < 0 ? "pause" : CollectionText.of(table.scope(id)))
                        .coloured(id -> id < 0 ? null : Meaning.of(table.scope(id))),
                shown(CollectionColumns.NAME, PauseColumns.PHASE),
                shown(CollectionColumns.PAUSED.from(gc -> gc.pauseCount() == 0 ? null : gc), PauseColumns.DURATION),
                ShownColumn.numbers("Length", Unit.DURATION, this::concurrentLength),
                shown(CollectionColumns.USED_BEFORE),
                shown(CollectionColumns.USED_AFTER),
                shown(CollectionColumns.CAPACITY),
                shown(CollectionColumns.PROMOTED.from(gc -> gc.estimated() ? null : gc)),
                shown(CollectionColumns.PROMOTED.titled("Promoted, about").from(gc -> gc.estimated() ? gc : null)),
                shown(CollectionColumns.CAUSE),
                ShownColumn.words(CollectionColumns.FAILURES, this::collection, CollectionText::ofFailures)
                        .coloured(id -> id < 0 || table.failures(id).isEmpty() ? null : Meaning.TROUBLE));
    }

    IntStream pausesOf(int id) {
        return id < 0 ? IntStream.empty() : table.pauseRows(id).stream().map(row -> ~row);
    }

    /** Empty if the row has been dropped since it was shown. */
    OptionalLong safepointOf(int id) {
        if (id < 0) {
            return table.pauses().span().has(~id)
                    ? OptionalLong.of(table.pauses().safepoint(~id))
                    : OptionalLong.empty();
        }
        return table.span().has(id) ? OptionalLong.of(table.lastSafepoint(id)) : OptionalLong.empty();
    }

    /** The time from start to end of a concurrent collection. Unknown for other collections, where it would repeat the pause. */
    private long concurrentLength(int id) {
        return id >= 0
                        && (table.scope(id) == GcCollection.Scope.MAJOR
                                || table.pauseRows(id).size() != 1)
                ? table.endMicros(id) - table.startMicros(id)
                : Readings.UNKNOWN;
    }

    private @Nullable CollectionFields collection(int id) {
        return id < 0 ? null : table.fields(id);
    }

    private ShownColumn shown(Column<CollectionFields, ?> column) {
        return ShownColumn.of(column, this::collection);
    }

    private <V> ShownColumn shown(Column<CollectionFields, V> column, Column<GcCollection.Pause, V> ofPause) {
        Column<Integer, V> either =
                column.reading(id -> id < 0 ? ofPause.value(table.pauses().get(~id)) : column.value(table.fields(id)));
        return ShownColumn.of(either, id -> id);
    }
}
