package org.heapspy.analysis.tables;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.VmProcess;
import org.heapspy.table.PauseColumns;
import org.heapspy.table.PauseColumns.Row;

/** The pauses of a run: those of its collections, plus those of an unfinished last cycle, which only frames report. */
public final class PauseRows extends RowSource<Row> {
    /** A concurrent cycle is reported after the short collections that ran within it. */
    private static final int MOST_WITHIN_A_CYCLE = 10_000;

    private final int mostWaiting;
    private final Queue<Row> waiting = new PriorityQueue<>(
            Comparator.comparingLong((Row row) -> row.pause().startMicros())
                    .thenComparingLong(row -> row.pause().safepoint()));
    private final Map<Long, Row> unreported = new HashMap<>();
    private int process;

    /**
     * A live source's pauses are emitted when their collection ends. Other sources' pauses are sorted by start time.
     */
    public PauseRows(boolean isLive) {
        super(PauseColumns.TABLE);
        mostWaiting = isLive ? 0 : MOST_WITHIN_A_CYCLE;
    }

    @Override
    public void frame(Frame frame, Consumer<Row> rows) {
        Readings known = frame.readings();
        if (known.pauseMicros() != Readings.UNKNOWN) {
            var pause = GcCollection.Pause.endingAt(
                    known.name(),
                    frame.safepoint().timeMicros(),
                    known.pauseMicros(),
                    frame.safepoint().index());
            unreported.put(pause.safepoint(), new Row(pause, known.gcId(), process));
        }
    }

    @Override
    public void report(Report report, Consumer<Row> rows) {
        if (report instanceof GcCollection collection) {
            for (GcCollection.Pause pause : collection.pauses()) {
                unreported.remove(pause.safepoint());
                waiting.add(new Row(pause, collection.gcId(), collection.process()));
            }
            giveAllBut(mostWaiting, rows);
        } else if (report instanceof VmProcess next) {
            queueUnreported();
            process = next.index();
        }
    }

    @Override
    public void finish(Consumer<Row> rows) {
        queueUnreported();
        giveAllBut(0, rows);
    }

    private void queueUnreported() {
        waiting.addAll(unreported.values());
        unreported.clear();
    }

    private void giveAllBut(int kept, Consumer<Row> rows) {
        while (waiting.size() > kept) {
            rows.accept(waiting.remove());
        }
    }
}
