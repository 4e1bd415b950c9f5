package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.export.ClassChange;
import org.heapspy.export.ReportRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.Tasks;
import org.heapspy.source.RunState;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Instances and bytes per class, and their change since another sample or against the other side. */
public final class ClassesTab implements Tab {
    private static final RankedTable.Column<ClassChange> NAME =
            RankedTable.Column.words("Class", row -> row.now().name());
    private static final RankedTable.Column<ClassChange> INSTANCES = RankedTable.Column.figures(
            "Instances", "%,d", row -> ReportRows.known(row.now().instances()));
    private static final RankedTable.Column<ClassChange> BYTES = RankedTable.Column.figures(
            "Bytes", "%,d", row -> ReportRows.known(row.now().bytes()));
    private static final RankedTable.Column<ClassChange> ALLOCATED = RankedTable.Column.figures(
            "Allocated instances", "%,d", row -> ReportRows.known(row.now().allocated()));
    private static final RankedTable.Column<ClassChange> INSTANCES_CHANGE =
            RankedTable.Column.figures("Change in instances", "%+,d", ClassChange::instances);
    private static final RankedTable.Column<ClassChange> BYTES_CHANGE =
            RankedTable.Column.figures("Change in bytes", "%+,d", ClassChange::bytes);
    private final SourceState source;
    private final RunData runData;
    private final RunData otherData;
    private final String otherTitle;
    private final boolean isSecond;
    private final RankedTable<ClassChange> table;
    private final Chooser samples;
    private final Chooser baselines;
    private final List<UiAction> counts;
    private final Update newSampleUpdate = Update.onChange(this::sampleCount, this::chooseLatestSample);
    private final Update tableUpdate = new Update(this::showSamples);
    private final Property<Integer> sample = new Property<>(0);
    private final Property<Integer> baseline = new Property<>(0);

    /** With one side, {@code otherData} is its own. The second of two starts by comparing itself with the first. */
    public ClassesTab(
            SourceState source,
            RunData runData,
            Tasks tasks,
            Exports exports,
            RunData otherData,
            String otherTitle,
            boolean isSecond) {
        this.source = source;
        this.runData = runData;
        this.otherData = otherData;
        this.otherTitle = otherTitle;
        this.isSecond = isSecond;
        table = new RankedTable<>(tasks, exports, "classes", BYTES);
        samples = Widgets.chooser("Sample of classes", sample::set);
        baselines = Widgets.chooser("Sample to compare with", this::compareWith);
        counts = !source.countsClasses()
                ? List.of()
                : List.of(count("Count all", false), count("Count live (full GC)", true));
    }

    @Override
    public String title() {
        return "Classes";
    }

    @Override
    public boolean hasData() {
        return !counts.isEmpty() || !runData.classes().isEmpty();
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
        newSampleUpdate.refresh();
        tableUpdate.refresh();
        table.refresh();
    }

    private List<Report.Classes> otherSamples() {
        return otherData == runData ? List.of() : otherData.classes();
    }

    private int sampleCount() {
        return runData.classes().size() + otherSamples().size();
    }

    private void chooseLatestSample(int sampleCount) {
        int latest = Math.max(0, runData.classes().size() - 1);
        sample.set(latest);
        if (isSecond && !otherSamples().isEmpty()) {
            compareWith(sampleCount);
        } else {
            compareWith(counts.isEmpty() ? 0 : latest);
        }
    }

    private void showSamples() {
        List<Report.Classes> own = runData.classes();
        List<Report.Classes> theirs = otherSamples();
        List<Report.Classes> all = Stream.concat(own.stream(), theirs.stream()).toList();
        samples.setItems(own.stream().map(Report.Classes::label).toList(), sample.get());
        baselines.setItems(
                Stream.of(
                                Stream.of("No comparison"),
                                own.stream().map(each -> "Since " + each.label()),
                                theirs.stream()
                                        .map(each -> "Since "
                                                + (theirs.size() == 1 ? otherTitle : "other side's " + each.label())))
                        .flatMap(labels -> labels)
                        .toList(),
                baseline.get());
        samples.setVisible(own.size() > 1);
        baselines.setVisible(!own.isEmpty() && all.size() > 1);
        if (own.isEmpty()) {
            table.show(
                    "Count the objects while the JVM runs. Counting all takes one short safepoint, and counting the live ones forces a full GC.",
                    columns(false, false),
                    List::of);
        } else {
            Report.Classes shown = own.get(sample.get());
            Report.Classes since = baseline.get() == 0 ? null : all.get(baseline.get() - 1);
            table.show(
                    shown.label() + " · " + Counts.text(shown.rows().size(), "class", "classes") + ". " + shown.note(),
                    columns(
                            shown.rows().stream().limit(1).anyMatch(row -> row.allocated() != Readings.UNKNOWN),
                            since != null),
                    () -> ClassChange.between(since, shown));
        }
    }

    private void compareWith(int chosen) {
        baseline.set(chosen);
        table.sortNextBy(chosen == 0 ? BYTES : BYTES_CHANGE);
    }

    private UiAction count(String name, boolean liveOnly) {
        return new UiAction(name, () -> source.countClasses(liveOnly)).when(() -> source.state() == RunState.RUNNING);
    }

    private static List<RankedTable.Column<ClassChange>> columns(boolean allocated, boolean compared) {
        List<RankedTable.Column<ClassChange>> columns = new ArrayList<>(List.of(NAME, INSTANCES, BYTES));
        if (allocated) {
            columns.add(ALLOCATED);
        }
        if (compared) {
            columns.addAll(List.of(INSTANCES_CHANGE, BYTES_CHANGE));
        }
        return columns;
    }
}
