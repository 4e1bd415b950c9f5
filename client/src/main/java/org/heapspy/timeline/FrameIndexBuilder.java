package org.heapspy.timeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.recording.FrameSummary;

/** Collects the {@link FrameIndex} of a run, on one thread. */
final class FrameIndexBuilder {
    private static final int MOST_NAMES = 4096;
    private final PauseFinder pauses;
    private final List<String> names;
    private final Map<String, Integer> positionsOfNames = new HashMap<>();
    private long lastUsed = Readings.UNKNOWN;
    private volatile FrameIndex marks = FrameIndex.EMPTY;

    FrameIndexBuilder(Run run) {
        pauses = new PauseFinder(run.events());
        names = new CopyOnWriteArrayList<>(run.events());
    }

    FrameIndex marks() {
        return marks;
    }

    void add(FrameSummary outline) {
        Safepoint at = outline.safepoint();
        HeapUse use = outline.use();
        FrameIndex old = marks;
        List<long[]> pages = old.pages();
        if (old.end() % FrameIndex.PAGE_ROWS == 0) {
            pages = new ArrayList<>(pages);
            pages.add(new long[FrameIndex.PAGE_ROWS * FrameIndex.COLUMNS]);
        }
        long pause = pauses.next(at, outline.counts(), outline.readings(), use.used());
        long[] row = {
            at.index(),
            at.event(),
            at.timeMicros(),
            use.used(),
            use.capacity(),
            pause,
            pause == PauseFinder.NONE && outline.readings().phase() != Readings.Phase.AFTER
                    ? lastUsed
                    : pauses.usedBefore(),
            outline.readings().allocatedBytes(),
            outline.readings().limitBytes(),
            positionOf(outline.readings().name(), at.event()),
            outline.readings().phase().ordinal()
        };
        System.arraycopy(
                row,
                0,
                pages.get(pages.size() - 1),
                old.end() % FrameIndex.PAGE_ROWS * FrameIndex.COLUMNS,
                FrameIndex.COLUMNS);
        lastUsed = use.used();
        marks = new FrameIndex(
                old.first(), old.end() + 1, use.inBytes(), pauses.knowsPauses(), pages, old.firstPage(), names);
    }

    void dropBefore(int position) {
        FrameIndex old = marks;
        int firstPage = position / FrameIndex.PAGE_ROWS;
        marks = new FrameIndex(
                position,
                old.end(),
                old.inBytes(),
                old.knowsPauses(),
                List.copyOf(old.pages()
                        .subList(firstPage - old.firstPage(), old.pages().size())),
                firstPage,
                names);
    }

    private int positionOf(String name, int event) {
        if (!name.isEmpty() && names.size() < MOST_NAMES && positionsOfNames.putIfAbsent(name, names.size()) == null) {
            names.add(name);
        }
        return positionsOfNames.getOrDefault(name, event);
    }
}
