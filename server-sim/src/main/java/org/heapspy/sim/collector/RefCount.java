package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Heap;
import org.jspecify.annotations.Nullable;

/** Count the references to each object, and free it when the last one goes. Only a backup trace finds dead cycles. */
final class RefCount extends CountingCollector {
    private static final String CODE = """
        write(field, new):
          count(new) += 1; count(old) -= 1 | WRITE
          while some o has a count of 0:
            lower the counts of o's targets
            free o | RELEASE
        new(size):
          take the smallest hole that fits | ALLOCATE
        """;

    private final @Nullable BackupTrace backup;

    RefCount(Heap heap, Observer observer, boolean tracesCycles) {
        super(
                heap,
                observer,
                CODE + (tracesCycles ? "backup trace: | START\n" + BackupTrace.CODE : ""),
                tracesCycles ? Sweeper.PHASES : List.of());
        backup = tracesCycles ? new BackupTrace(heap, observer, counts) : null;
    }

    @Override
    public boolean collect(String reason) {
        if (backup != null) {
            observer.collectionStarts(GcCollection.Scope.FULL, reason + " A backup trace looks for dead cycles.");
            observer.collectionEnds(backup.run());
        }
        return backup != null;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        super.describe(state);
        if (backup != null) {
            backup.describe(state);
        }
    }
}
