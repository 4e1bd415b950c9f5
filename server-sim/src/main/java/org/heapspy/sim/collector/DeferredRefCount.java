package org.heapspy.sim.collector;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Heap;
import org.jspecify.annotations.Nullable;

/**
 * Deutsch and Bobrow's collector. Stores to roots are not counted, so a count of zero proves nothing. Such objects wait
 * in a table until a collection has looked at the roots.
 */
final class DeferredRefCount extends CountingCollector {
    private static final String CODE = """
        write(field, new): | WRITE
          for a root: do nothing
          else count(new) += 1; count(old) -= 1 | REMEMBER
          put what has 0 in the table
        new(size):
          allocate, and put it in the table | ALLOCATE
        collect: | START
          count the roots | COUNT_ROOTS
          free each that still has 0 | RELEASE
        """;

    private final Set<Integer> zeroCounts = new LinkedHashSet<>();
    private final @Nullable BackupTrace backup;
    private boolean tracing;

    DeferredRefCount(Heap heap, Observer observer, boolean tracesCycles) {
        super(
                heap,
                observer,
                CODE + (tracesCycles ? BackupTrace.CODE : "") + "  take the roots' counts off again | CLEAN_UP\n",
                tracesCycles ? Sweeper.PHASES : List.of());
        backup = tracesCycles ? new BackupTrace(heap, observer, counts) : null;
    }

    @Override
    public void initialise(int object) {
        zeroCounts.add(object);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        if (owner != Heap.NULL) {
            zeroCounts.remove(target);
            counts.replace(overwritten, target);
            fillTable();
            observer.barrier(CodePoint.REMEMBER, () -> "A store to a field is counted.");
        }
    }

    /** Nothing can be freed or cleared until a collection has counted the roots. */
    @Override
    public void afterWrite() {}

    @Override
    public boolean collect(String reason) {
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                reason + " The zero count table has " + Counts.text(zeroCounts.size(), "object") + ".");
        long before = heap.usedBytes();
        counts.forEachRoot(counts::increment);
        zeroCounts.stream().filter(object -> heap.count(object) == 0).forEach(counts.unreferenced()::push);
        zeroCounts.clear();
        observer.at(CodePoint.COUNT_ROOTS);
        observer.step(() -> "The roots are now counted temporarily. That leaves "
                + CaptionText.objects(heap, counts.unreferenced().inOrder().map(heap::identity))
                + " with a count of 0.");
        counts.freeUnreferenced();
        if (backup != null) {
            tracing = true;
            backup.run();
            tracing = false;
        }
        counts.forEachRoot(counts::decrement);
        fillTable();
        observer.at(CodePoint.CLEAN_UP);
        observer.collectionEnds("The collection freed " + Bytes.text(before - heap.usedBytes())
                + ". Objects that only roots point to are back in the table.");
        return true;
    }

    @Override
    public boolean isTracing() {
        return tracing;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects("Zero count table", zeroCounts);
        super.describe(state);
        if (backup != null && tracing) {
            backup.describe(state);
        }
    }

    private void fillTable() {
        counts.unreferenced().inOrder().forEach(zeroCounts::add);
        counts.unreferenced().clear();
    }
}
