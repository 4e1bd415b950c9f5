package org.heapspy.window.tabs;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.paint.Meaning;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.PauseTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.window.table.Column;
import org.heapspy.window.table.Unit;

/** The columns of the Collections tab. A collection's id is its row, and a pause's is the complement of its row. */
record CollectionColumns(CollectionTable table, boolean hasProcesses) {
    static CollectionColumns of(RunIndex index) {
        return new CollectionColumns(index.collectionTable(), index.processes().size() > 1);
    }

    List<Column> all() {
        PauseTable pauses = table.pauses();
        return List.of(
                ofCollection("Process", Unit.ID, row -> hasProcesses ? table.process(row) + 1L : Readings.UNKNOWN),
                ofCollection("GC", Unit.ID, table::gcId),
                Column.numbers(
                        "Start", Unit.UPTIME, id -> id < 0 ? pauses.get(~id).startMicros() : table.startMicros(id)),
                Column.words("Scope", id -> id < 0 ? "pause" : CollectionText.of(table.scope(id)))
                        .coloured(id -> id < 0 ? null : Meaning.of(table.scope(id))),
                Column.words("Name", id -> id < 0 ? pauses.get(~id).name() : table.name(id)),
                Column.numbers("Pause", Unit.DURATION, id -> id < 0 ? pauses.micros(~id) : table.pauseMicros(id)),
                ofCollection("Length", Unit.DURATION, this::concurrentLength),
                ofCollection("Before", Unit.BYTES, row -> table.heap(row).before()),
                ofCollection("After", Unit.BYTES, row -> table.heap(row).after()),
                ofCollection("Capacity", Unit.BYTES, row -> table.heap(row).capacity()),
                ofCollection(
                        "Promoted",
                        Unit.BYTES,
                        row -> table.isEstimated(row) ? Readings.UNKNOWN : table.promotedBytes(row)),
                ofCollection(
                        "Promoted, about",
                        Unit.BYTES,
                        row -> table.isEstimated(row) ? table.promotedBytes(row) : Readings.UNKNOWN),
                Column.words("Cause", id -> id < 0 ? "" : table.causeText(id)),
                Column.words("Failures", id -> id < 0 ? "" : CollectionText.ofFailures(table.failures(id)))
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

    /** Only a collection that runs beside the program lasts longer than its pauses. */
    private long concurrentLength(int row) {
        return table.scope(row) == GcCollection.Scope.MAJOR
                        || table.pauseRows(row).size() != 1
                ? table.endMicros(row) - table.startMicros(row)
                : Readings.UNKNOWN;
    }

    private static Column ofCollection(String name, Unit unit, IntToLongFunction number) {
        return Column.numbers(name, unit, id -> id < 0 ? Readings.UNKNOWN : number.applyAsLong(id));
    }
}
