package org.heapspy.window.tabs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeBase;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Findings;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.Comparison;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** Compares the findings and figures of two runs, beside a chart of both. */
public final class ComparisonTab extends TableTab {
    private static final int LONGEST_HEADING = 24;

    /** One of the two runs. */
    public record Side(String title, RunData runData, Findings findings) {}

    private final Side first;
    private final Side second;
    private final ChartCanvas chart;
    private final Side own;
    private final JPanel content =
            Widgets.panel("insets 0, fill, gap 0, hidemode 3", "[fill, grow, 0:0:]", "[fill, 0:0:]");

    /** With only one run open, {@code own} and {@code other} are the same. */
    public ComparisonTab(
            Side own,
            Side other,
            boolean isSecond,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            Exports exports) {
        super(TabKind.COMPARISON, tasks, exports);
        this.own = own;
        first = isSecond ? other : own;
        second = isSecond ? own : other;
        chart = new ChartCanvas(own.runData, cursor, selection, viewState, tasks, "Both runs");
    }

    @Override
    public boolean hasData() {
        return first.runData != second.runData
                && Stream.of(first, second)
                        .allMatch(side -> side.runData.hasCollections()
                                || side.findings
                                        .ofRun()
                                        .flatMap(run -> run.evidence().snapshot())
                                        .isPresent());
    }

    @Override
    boolean opensFirst() {
        return !own.runData.isSimulated();
    }

    @Override
    JComponent content() {
        content.add(table.content(), "split 2, grow, width 0:100:");
        content.add(chart, "grow, width 0:100:");
        return content;
    }

    @Override
    public void refresh() {
        super.refresh();
        chart.setVisible(own.runData.hasCollections());
        Side other = own.runData == first.runData ? second : first;
        chart.show(
                new Plot.Overlay(own.title, List.of(Map.entry(other.title, other.runData.index()))), TimeBase.UPTIME);
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Optional<Diagnosis> before = first.findings.ofRun();
        Optional<Diagnosis> after = second.findings.ofRun();
        String note = own.runData.hasCollections()
                ? "No change is given for totals, since the runs may differ in length."
                : "The holders that changed most. The Classes tab has the growth by class.";
        return () -> {
            List<Comparison.Row> rows = before.isPresent() && after.isPresent()
                    ? Comparison.of(List.of(before.get(), after.get()))
                    : List.of();
            return Rows.of(
                            List.of(
                                    ShownColumn.words(
                                            "Compared", at -> rows.get(at).name()),
                                    ShownColumn.words(
                                            Printable.shortened(first.title, LONGEST_HEADING),
                                            at -> rows.get(at).first()),
                                    ShownColumn.words(
                                            Printable.shortened(second.title, LONGEST_HEADING),
                                            at -> rows.get(at).last()),
                                    ShownColumn.words(
                                            "Change", at -> rows.get(at).change())),
                            rows.size(),
                            "Both runs need a collection.")
                    .withNote(note);
        };
    }
}
