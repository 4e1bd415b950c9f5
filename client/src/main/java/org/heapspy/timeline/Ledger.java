package org.heapspy.timeline;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.recording.Outline;

/** Collects the {@link Marks} of a run, on one thread. */
final class Ledger {
    private final PauseFinder pauses;
    private long lastUsed;
    private volatile Marks marks = Marks.EMPTY;

    Ledger(Run run) {
        pauses = new PauseFinder(run.events());
    }

    Marks marks() {
        return marks;
    }

    void add(Outline outline) {
        Safepoint at = outline.safepoint();
        HeapUse use = outline.use();
        Marks old = marks;
        List<long[]> pages = old.pages();
        if (old.end() % Marks.PAGE_ROWS == 0) {
            pages = new ArrayList<>(pages);
            pages.add(new long[Marks.PAGE_ROWS * Marks.COLUMNS]);
        }
        long pause = pauses.next(at, outline.readings(), use.used());
        long[] row = {
            at.index(),
            at.event(),
            at.timeMicros(),
            use.used(),
            use.capacity(),
            pause,
            pause == PauseFinder.NONE ? lastUsed : pauses.usedBefore(),
            outline.readings().allocatedBytes()
        };
        System.arraycopy(
                row, 0, pages.get(pages.size() - 1), old.end() % Marks.PAGE_ROWS * Marks.COLUMNS, Marks.COLUMNS);
        lastUsed = use.used();
        marks = new Marks(old.first(), old.end() + 1, use.inBytes(), pages, old.firstPage());
    }

    void dropBefore(int position) {
        Marks old = marks;
        int firstPage = position / Marks.PAGE_ROWS;
        marks = new Marks(
                position,
                old.end(),
                old.inBytes(),
                List.copyOf(old.pages()
                        .subList(firstPage - old.firstPage(), old.pages().size())),
                firstPage);
    }
}
