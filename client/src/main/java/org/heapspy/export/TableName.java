package org.heapspy.export;

import java.util.Optional;
import java.util.Set;
import org.heapspy.analysis.tables.AllocationColumns;
import org.heapspy.analysis.tables.LogColumns;
import org.heapspy.analysis.tables.MethodColumns;
import org.heapspy.analysis.tables.PauseRows;
import org.heapspy.analysis.tables.RowSource;
import org.heapspy.analysis.tables.SummaryColumns;
import org.heapspy.analysis.tables.SuspectColumns;
import org.heapspy.analysis.tables.TileColumns;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.StallColumns;
import org.heapspy.table.Type;

/** The tables that a user can ask for. */
public enum TableName {
    FRAMES,
    SUMMARIES,
    COLLECTIONS,
    PAUSES,
    STALLS,
    FINDINGS,
    LOG,
    CLASSES,
    OBJECTS,
    ALLOCATIONS,
    SUSPECTS,
    METHODS,
    HOLDERS,
    THREADS,
    LOADERS,
    WASTE;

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
                    case LOG -> LogColumns.rows();
                    case ALLOCATIONS -> AllocationColumns.rows();
                    case SUSPECTS -> SuspectColumns.rows();
                    case METHODS -> MethodColumns.rows();
                    case FINDINGS, CLASSES, OBJECTS, HOLDERS, THREADS, LOADERS, WASTE -> null;
                });
    }

    /** Whether its rows come from the objects of one safepoint. */
    public boolean needsObjects() {
        return Set.of(OBJECTS, HOLDERS, THREADS, LOADERS, WASTE).contains(this);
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
