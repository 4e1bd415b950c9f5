package org.heapspy.window.tabs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ClassChange;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.browse.ClassNode;
import org.heapspy.browse.Node;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapClass;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.HeapWork;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.source.RunState;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.table.RowOrder;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** Instances and bytes per class, and their change since another sample or against the other side. */
public final class ClassesTab extends BrowserTab {
    private final SourceState source;
    private final RunData runData;
    private final RunData otherData;
    private final String otherTitle;
    private final boolean isSecond;
    private final UiAction countAll;

    /** The class in each row of the sample, by row id. */
    private final AtomicReference<List<HeapClass>> types = new AtomicReference<>(List.of());

    private final Update newSampleUpdate = Update.onChange(this::sampleCount, this::chooseLatestSample);
    private final Property<Integer> sample = new Property<>(0);
    private final Property<Integer> baseline = new Property<>(0);

    /** With one side, {@code otherData} is this side's data. The second of two sides is initially compared with the first. */
    public ClassesTab(
            SourceState source, Browser.Context context, RunData otherData, String otherTitle, boolean isSecond) {
        super(TabKind.CLASSES, context, HeapWork.Stage.HOLDERS);
        this.source = source;
        runData = context.runData();
        this.otherData = otherData;
        this.otherTitle = otherTitle;
        this.isSecond = isSecond;
        countAll = count("Count all", false);
    }

    @Override
    void pickedPlainRow(int row) {
        requireNonNull(types.get()).stream()
                .skip(row)
                .findFirst()
                .filter(name -> objects.hasObjects())
                .map(ObjectSelection.Several.OfClass::new)
                .ifPresent(objects::select);
    }

    @Override
    Optional<HeapAnalysis> heap() {
        return objects.analysis();
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return (heap.hasRoots() && heap.readyDominators().isPresent()
                        ? ClassTotals.of(heap)
                        : ClassTotals.of(heap.graph(), null))
                .stream().map(ClassNode::new).toList();
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(tree.name("Class"), tree.value(), tree.count("Instances"), tree.bytes(), tree.retained());
    }

    @Override
    String note(HeapAnalysis heap) {
        return heap.hasRoots() ? "" : "Only the objects of one tile.";
    }

    @Override
    String whenEmpty() {
        return "The heap is empty at this safepoint. Step to a later safepoint.";
    }

    @Override
    public boolean hasData() {
        return source.countsClasses() || !runData.classes().isEmpty() || objects.offersObjects();
    }

    @Override
    List<JComponent> controls() {
        return source.countsClasses() ? List.of(countAll.button(), table.filter()) : super.controls();
    }

    @Override
    public void refresh() {
        countAll.refresh();
        newSampleUpdate.refresh();
        super.refresh();
    }

    @Override
    List<JComponent> extraMenuItems() {
        List<JComponent> items = new ArrayList<>();
        if (source.countsClasses()) {
            items.add(count("Count live (full GC)", true).menuItem());
        }
        items.add(Widgets.choices(
                "Sample", runData.classes().stream().map(Report.Classes::label).toList(), sample.get(), sample::set));
        items.add(Widgets.choices("Compare", baselineNames(), baseline.get(), this::compareWith));
        return items;
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        boolean isOfObjects = objects.analysis().isPresent()
                && (runData.classes().isEmpty() || baseline.get() == 0 || source.isLive());
        return isOfObjects ? super.rows() : browser.plain(rowsOfSample());
    }

    private BackgroundWorker.Job<Rows> rowsOfSample() {
        List<Report.Classes> own = runData.classes();
        if (own.isEmpty() && objects.frozen().heap().isPresent()) {
            String why = objects.frozen().whyNoObjects();
            return () -> Rows.empty(why);
        } else if (own.isEmpty()) {
            return () -> Rows.empty("Press \"Count all\" while the JVM runs. It takes one short safepoint.");
        }
        Report.Classes shown = own.get(sample.get());
        Report.Classes since = baseline.get() == 0
                ? null
                : Stream.concat(own.stream(), otherSamples().stream()).toList().get(baseline.get() - 1);
        String comparison = since == null ? "" : " · " + baselineNames().get(baseline.get());
        return () -> {
            List<ClassChange> rows = ClassChange.between(since, shown);
            types.set(rows.stream()
                    .map(row -> new HeapClass(row.now().name(), Readings.UNKNOWN))
                    .toList());
            return Rows.of(
                            ShownColumn.of(ClassColumns.ofSample(since != null), rows::get),
                            rows.size(),
                            "This sample has no classes. Choose another in this tab's menu.")
                    .withoutBlankColumns()
                    .withNote(shown.label() + comparison + " · "
                            + Counts.text(shown.rows().size(), "class", "classes") + ". " + shown.note());
        };
    }

    private List<String> baselineNames() {
        List<Report.Classes> theirs = otherSamples();
        return Stream.of(
                        Stream.of("No comparison"),
                        runData.classes().stream().map(each -> "Since " + each.label()),
                        theirs.stream()
                                .map(each ->
                                        "Since " + (theirs.size() == 1 ? otherTitle : "other side's " + each.label())))
                .flatMap(labels -> labels)
                .toList();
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
            compareWith(source.countsClasses() ? latest : 0);
        }
    }

    private void compareWith(int chosen) {
        baseline.set(chosen);
        table.sortBy(
                RowOrder.largestFirst(chosen == 0 ? ClassColumns.BYTES.title() : ClassColumns.BYTES_CHANGE.title()));
    }

    private UiAction count(String name, boolean liveOnly) {
        return new UiAction(name, () -> source.countClasses(liveOnly)).when(() -> source.state() == RunState.RUNNING);
    }
}
