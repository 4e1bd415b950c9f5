package org.heapspy.text;

import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Stall;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.Type;

/** The words for collections and stalls. */
public final class CollectionText {
    private CollectionText() {}

    public static String of(GcCollection.Scope scope) {
        return CollectionColumns.SCOPE.type().text(scope);
    }

    public static String ofFailures(Collection<GcCollection.Failure> failures) {
        return failures.stream().map(Type::wordFor).collect(Collectors.joining(", "));
    }

    public static String of(Stall.Kind kind) {
        return switch (kind) {
            case ALLOCATION -> "Allocation stall";
            case RELOCATION -> "Relocation stall";
            case PACING -> "Pacing";
            case GC_LOCKER -> "GC locker";
            case SAFEPOINT -> "Time to VM safepoint";
        };
    }

    /** The lengths of each kind of stall, on one line. */
    public static String ofStalls(Map<Stall.Kind, LongSummaryStatistics> lengths) {
        return lengths.entrySet().stream()
                .map(kind ->
                        of(kind.getKey()) + ": " + Counts.text(kind.getValue().getCount(), "time") + ", longest "
                                + NumberText.duration(kind.getValue().getMax()) + ", total "
                                + NumberText.duration(kind.getValue().getSum()))
                .collect(Collectors.joining(" · "));
    }
}
