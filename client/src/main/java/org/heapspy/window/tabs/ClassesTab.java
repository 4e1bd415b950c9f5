package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.export.ClassChange;
import org.heapspy.export.ReportRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.session.Session;
import org.heapspy.source.RunState;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Instances and bytes per class, and their change since another sample or against the other side. */
public final class ClassesTab implements Tab {
    private static final String BYTES = "Bytes";
    private static final String BYTES_CHANGE = "Change in bytes";
    private final Session session;
    private final Session other;
    private final boolean isSecond;
    private final RankedTable<ClassChange> table;
    private final Chooser samples;
    private final Chooser baselines;
    private final List<UiAction> counts;
    private int known;
    private int sample;
    private int baseline;

    /** With one side, {@code other} is the session itself. The second of two starts by comparing itself with the first. */
    public ClassesTab(Session session, Session other, boolean isSecond) {
        this.session = session;
        this.other = other;
        this.isSecond = isSecond;
        table = new RankedTable<>(session, "classes", BYTES);
        samples = Widgets.chooser("Sample of classes", chosen -> sample = chosen);
        baselines = Widgets.chooser("Sample to compare with", this::compareWith);
        counts = !session.sourceReader().countsClasses()
                ? List.of()
                : List.of(count("Count all", false), count("Count live (full GC)", true));
    }

    @Override
    public String title() {
        return "Classes";
    }

    @Override
    public boolean hasData() {
        return !counts.isEmpty() || !session.reports().classes().isEmpty();
    }

    @Override
    public JComponent content() {
        return table.content;
    }

    @Override
    public List<JComponent> controls() {
        return Stream.of(
                        counts.stream().map(UiAction::button), Stream.of(samples, baselines), table.controls().stream())
                .<JComponent>flatMap(each -> each)
                .toList();
    }

    @Override
    public void refresh() {
        counts.forEach(UiAction::refresh);
        List<Report.Classes> own = session.reports().classes();
        List<Report.Classes> theirs =
                other == session ? List.of() : other.reports().classes();
        if (own.size() + theirs.size() != known) {
            known = own.size() + theirs.size();
            sample = own.size() - 1;
            compareWith(isSecond && !theirs.isEmpty() ? known : counts.isEmpty() ? 0 : Math.max(0, sample));
        }
        List<Report.Classes> all = Stream.concat(own.stream(), theirs.stream()).toList();
        samples.offer(own.stream().map(Report.Classes::label).toList(), sample);
        baselines.offer(
                IntStream.rangeClosed(0, all.size())
                        .mapToObj(at -> at == 0
                                ? "No comparison"
                                : "Since "
                                        + (at <= own.size()
                                                ? all.get(at - 1).label()
                                                : theirs.size() == 1
                                                        ? other.spec().title()
                                                        : "other side's "
                                                                + all.get(at - 1)
                                                                        .label()))
                        .toList(),
                baseline);
        samples.setVisible(own.size() > 1);
        baselines.setVisible(!own.isEmpty() && all.size() > 1);
        if (own.isEmpty()) {
            table.show(
                    0,
                    "Count the objects while the JVM runs. Counting all takes one short safepoint, and counting the live ones forces a full GC.",
                    columns(false, false),
                    List::of);
        } else {
            Report.Classes shown = own.get(sample);
            Report.Classes since = baseline == 0 ? null : all.get(baseline - 1);
            table.show(
                    List.of(known, sample, baseline),
                    shown.label() + " · " + Counts.text(shown.rows().size(), "class", "classes") + ". " + shown.note(),
                    columns(
                            shown.rows().stream().limit(1).anyMatch(row -> row.allocated() != Readings.UNKNOWN),
                            since != null),
                    () -> ClassChange.between(since, shown));
        }
    }

    private void compareWith(int chosen) {
        baseline = chosen;
        table.sortNextBy(chosen == 0 ? BYTES : BYTES_CHANGE);
    }

    private UiAction count(String name, boolean liveOnly) {
        return new UiAction(name, () -> session.sourceReader().countClasses(liveOnly))
                .when(() -> session.sourceReader().state() == RunState.RUNNING);
    }

    private static List<RankedTable.Column<ClassChange>> columns(boolean allocated, boolean compared) {
        List<RankedTable.Column<ClassChange>> columns = new ArrayList<>();
        columns.add(RankedTable.Column.words("Class", row -> row.now().name()));
        columns.add(RankedTable.Column.figures(
                "Instances", "%,d", row -> ReportRows.known(row.now().instances())));
        columns.add(RankedTable.Column.figures(
                BYTES, "%,d", row -> ReportRows.known(row.now().bytes())));
        if (allocated) {
            columns.add(RankedTable.Column.figures(
                    "Allocated instances",
                    "%,d",
                    row -> ReportRows.known(row.now().allocated())));
        }
        if (compared) {
            columns.add(RankedTable.Column.figures("Change in instances", "%+,d", ClassChange::instances));
            columns.add(RankedTable.Column.figures(BYTES_CHANGE, "%+,d", ClassChange::bytes));
        }
        return columns;
    }
}
