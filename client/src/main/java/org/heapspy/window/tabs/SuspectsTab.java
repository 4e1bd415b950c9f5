package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.analysis.suspects.Suspect;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.analysis.tables.SuspectColumns;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.text.SuspectText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** The source lines that allocated a flight recording's old object samples, and the fields that hold them. */
public final class SuspectsTab extends TableTab {
    private final RunData runData;

    public SuspectsTab(RunData runData, Tasks tasks, Exports exports) {
        super(TabKind.SUSPECTS, tasks, exports);
        this.runData = runData;
    }

    @Override
    public boolean hasData() {
        return runData.oldObjects().stream().anyMatch(old -> !old.samples().isEmpty());
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        boolean hasProcesses = runData.oldObjects().size() > 1;
        return () -> {
            List<Suspects> processes = runData.analysed().suspects();
            List<Suspect> all = Suspects.ranked(processes);
            List<ShownColumn> columns = new ArrayList<>(List.of(
                    ShownColumn.words(SuspectColumns.TREND, all::get, SuspectText::of),
                    ShownColumn.of(SuspectColumns.HOLDER, all::get),
                    ShownColumn.of(SuspectColumns.LINE, all::get),
                    ShownColumn.of(SuspectColumns.CLASS, all::get),
                    ShownColumn.of(SuspectColumns.SAMPLES, all::get),
                    ShownColumn.of(SuspectColumns.GROWTH, all::get),
                    ShownColumn.words(SuspectColumns.PATH, all::get, path -> String.join(" › ", path))));
            if (hasProcesses) {
                columns.add(0, ShownColumn.of(SuspectColumns.PROCESS.map(index -> index + 1), all::get));
            }
            return Rows.of(columns, all.size(), "None of the sampled objects is alive.")
                    .withNote(
                            ("The JVM samples few objects, so a slow leak may be missing, and growth is a rough estimate. "
                                            + SuspectText.howToGetMore(processes))
                                    .strip());
        };
    }
}
