package org.heapspy.export;

import java.util.Optional;
import java.util.Set;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.AllocationColumns;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.analysis.tables.EntryColumns;
import org.heapspy.analysis.tables.HolderColumns;
import org.heapspy.analysis.tables.LoaderColumns;
import org.heapspy.analysis.tables.LogColumns;
import org.heapspy.analysis.tables.MemoryColumns;
import org.heapspy.analysis.tables.MethodColumns;
import org.heapspy.analysis.tables.ObjectColumns;
import org.heapspy.analysis.tables.PauseRows;
import org.heapspy.analysis.tables.ReferenceColumns;
import org.heapspy.analysis.tables.RowSource;
import org.heapspy.analysis.tables.SummaryColumns;
import org.heapspy.analysis.tables.SuspectColumns;
import org.heapspy.analysis.tables.ThreadColumns;
import org.heapspy.analysis.tables.TileColumns;
import org.heapspy.analysis.tables.WasteColumns;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.StallColumns;
import org.heapspy.table.TableRows;
import org.heapspy.table.Type;

/** The tables that a user can ask for. */
public enum TableName {
    FRAMES,
    SUMMARIES,
    COLLECTIONS,
    PAUSES,
    STALLS,
    FINDINGS,
    MEMORY,
    LOG,
    CLASSES,
    OBJECTS,
    ALLOCATIONS,
    SUSPECTS,
    METHODS,
    HOLDERS,
    THREADS,
    LOADERS,
    WASTE,
    REFS,
    ENTRIES;

    /** Empty for a table whose rows are known only once the run has been read. */
    public Optional<RowSource<?>> rows(Run run, boolean isLive) {
        return Optional.ofNullable(
                switch (this) {
                    case FRAMES -> TileColumns.rows(run);
                    case SUMMARIES -> SummaryColumns.rows(run);
                    case COLLECTIONS ->
                        RowSource.ofReports(
                                CollectionColumns.TABLE, GcCollection.class, (one, rows) -> rows.accept(one));
                    case PAUSES -> new PauseRows(isLive);
                    case STALLS ->
                        RowSource.ofReports(StallColumns.TABLE, Stall.class, (one, rows) -> rows.accept(one));
                    case MEMORY -> MemoryColumns.rows();
                    case LOG -> LogColumns.rows();
                    case ALLOCATIONS -> AllocationColumns.rows();
                    case SUSPECTS -> SuspectColumns.rows();
                    case METHODS -> MethodColumns.rows();
                    case FINDINGS, CLASSES, OBJECTS, HOLDERS, THREADS, LOADERS, WASTE, REFS, ENTRIES -> null;
                });
    }

    /** Empty for a table that does not come from objects, and for a Java-only table if this is not a Java heap. */
    public Optional<TableRows<?>> rows(Frame frame, HeapAnalysis heap) {
        Optional<JavaHeap> java = JavaHeap.of(heap.snapshot());
        return switch (this) {
            case OBJECTS -> Optional.of(new TableRows<>(ObjectColumns.TABLE, () -> ObjectColumns.rows(frame, heap)));
            case CLASSES -> Optional.of(new TableRows<>(ClassColumns.OF_GRAPH, () -> ClassTotals.of(heap).stream()));
            case HOLDERS -> Optional.of(new TableRows<>(HolderColumns.TABLE, () -> HolderColumns.rows(heap)));
            case REFS ->
                Optional.of(new TableRows<>(ReferenceColumns.TABLE, () -> ReferenceColumns.rows(heap.graph())));
            case THREADS ->
                java.map(typed -> new TableRows<>(
                        ThreadColumns.TABLE, () -> ThreadMemory.of(heap).rows()));
            case LOADERS -> java.map(typed -> new TableRows<>(LoaderColumns.TABLE, () -> LoaderColumns.rows(heap)));
            case WASTE ->
                java.map(typed ->
                        new TableRows<>(WasteColumns.of(typed), () -> Waste.of(heap, share -> {}).rows().stream()));
            case ENTRIES -> java.map(typed -> new TableRows<>(EntryColumns.TABLE, () -> EntryColumns.rows(typed)));
            default -> Optional.empty();
        };
    }

    /** Whether its rows come from the objects of one safepoint. */
    public boolean needsObjects() {
        return Set.of(OBJECTS, HOLDERS, THREADS, LOADERS, WASTE, REFS, ENTRIES).contains(this);
    }

    /** Whether each frame gives rows. */
    public boolean isOfFrames() {
        return this == FRAMES || this == SUMMARIES;
    }

    @Override
    public String toString() {
        return Type.wordFor(this);
    }
}
