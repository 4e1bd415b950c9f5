package org.heapspy.window.inspector;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.browse.Browsing;
import org.heapspy.browse.ObjectPreview;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.session.ViewState;
import org.heapspy.text.HolderText;
import org.heapspy.text.LivenessText;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The inspector's section on the selected object: why it is alive, what it retains, and what points to it. */
final class ObjectFacts implements View {
    private static final int STEPS_AT_EACH_END = 10;
    private static final int MORE_REFERRERS = 100;

    final FactList list = new FactList("Object");

    private final ObjectSelection objects;
    private final ViewState viewState;
    private final BooleanSupplier hidesValues;
    private final BackgroundWorker<Map.Entry<ObjectReport, ObjectPreview>> worker;
    /** The object for which the user has clicked "Show more", and the number of referrers to list. */
    private final Property<Map.Entry<OptionalLong, Integer>> expanded =
            new Property<>(Map.entry(OptionalLong.empty(), 0));

    private final Update update = new Update(this::request);

    ObjectFacts(ObjectSelection objects, ViewState viewState, Tasks tasks, BooleanSupplier hidesValues) {
        this.viewState = viewState;
        this.hidesValues = hidesValues;
        this.objects = objects;
        worker = tasks.worker("object's path", found -> show(found.getKey(), found.getValue()));
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    boolean isOfRealObject() {
        return objects.sighting().isPresent()
                || (objects.identity().isPresent()
                        && objects.snapshot().flatMap(JavaHeap::of).isPresent());
    }

    private void request() {
        HeapAnalysis analysis = objects.analysis().orElse(null);
        OptionalLong identity = objects.identity();
        int object = analysis == null || identity.isEmpty()
                ? ObjectGraph.NONE
                : analysis.snapshot().find(identity.getAsLong());
        String trail = trailText();
        if (object == ObjectGraph.NONE && !trail.isEmpty()) {
            list.show("Followed object", List.of(Fact.wrapped("Trail", trail)));
        } else if (analysis == null && identity.isPresent() && !objects.frozen().isSampled()) {
            list.show("No objects", objects.frozen().whyNoObjects());
        } else if (identity.isEmpty()) {
            list.show("No object selected", "Click an object to see why it is alive.");
        } else if (analysis == null || object == ObjectGraph.NONE) {
            list.show(
                    "Not in the heap",
                    "At this safepoint the selected object has been freed, or has not been allocated yet.");
        } else {
            Inputs.read(analysis::knownDominators);
            int referrers =
                    expanded.get().getKey().equals(identity) ? expanded.get().getValue() : ObjectReport.FIRST_REFERRERS;
            var browsing = new Browsing(analysis, viewState.showsRawFields());
            boolean showsValues = !hidesValues.getAsBoolean();
            worker.submit(() -> Map.entry(
                    ObjectReport.of(analysis, object, referrers), ObjectPreview.of(browsing, object, showsValues)));
        }
    }

    private void show(ObjectReport report, ObjectPreview preview) {
        HeapSnapshot heap = report.heap().snapshot();
        ObjectGraph graph = heap.graph();
        int object = report.object();
        // Drop an out-of-date report. If the source follows objects, a report from an earlier safepoint is still about
        // the same object.
        if (!objects.identity().equals(OptionalLong.of(heap.identity(object)))
                || objects.snapshot()
                        .filter(now -> now.equals(heap)
                                || (heap.followsObjects() && now.find(heap.identity(object)) != ObjectGraph.NONE))
                        .isEmpty()) {
            return;
        }
        GcHeader header = heap.header(object);
        ShortestPaths.Path path = report.path();
        list.show(
                ObjectText.title(heap, object),
                List.of(
                        Fact.wrappedIfLong("Class", graph.className(graph.classOf(object))),
                        Fact.of("Address", ObjectText.address(graph.address(object))),
                        Fact.of("Size", Bytes.text(graph.bytes(object))),
                        Fact.of("Age", header.age() == Readings.UNKNOWN ? "" : Counts.text(header.age(), "collection")),
                        Fact.wrapped("Trail", trailText()),
                        Fact.of("Retains", path == null ? "" : LivenessText.retained(report)),
                        Fact.wrappedIfLong(
                                "Holder",
                                report.heap()
                                        .knownPart(Holders.class)
                                        .flatMap(holders -> holders.of(object))
                                        .filter(holder -> heap instanceof JavaHeap)
                                        .map(HolderText::name)
                                        .orElse("")),
                        Fact.wrapped("Value", preview.text()),
                        Fact.wrapped("Contents", "")
                                .with(preview.fields().isEmpty() ? null : fields(heap, object, preview)),
                        Fact.wrapped(
                                "It " + LivenessText.state(report.strength()), LivenessText.outlook(report.strength())),
                        path == null
                                ? Fact.wrapped(
                                        report.heap().hasRoots() ? "It " + LivenessText.state(report) : "Is it alive?",
                                        LivenessText.whyNoPath(report))
                                : Fact.wrapped("Why is it alive?", ObjectText.of(path.root()))
                                        .with(steps(heap, path)),
                        Fact.of(
                                        "Pointed to by",
                                        Counts.text(report.referrerCount(), "field")
                                                + (report.heap().hasRoots() ? "" : " in this tile"))
                                .with(report.referrerCount() == 0 ? null : referrers(report))));
    }

    private JPanel fields(HeapSnapshot heap, int object, ObjectPreview preview) {
        JPanel links = links();
        for (ObjectPreview.Field field : preview.fields()) {
            String text = Printable.line(field.name() + " = " + field.value());
            if (field.object() == ObjectGraph.NONE) {
                links.add(Widgets.label("Value of " + field.name(), text), "wmin 0, gapleft 3");
            } else {
                addLink(links, text, heap, field.object());
            }
        }
        links.add(
                Widgets.link(new UiAction(
                        preview.more() > 0 ? "Browse " + Counts.text(preview.more()) + " more" : "Browse",
                        () -> objects.browse(heap, object))),
                "growx 0");
        return links;
    }

    private JPanel referrers(ObjectReport report) {
        HeapSnapshot heap = report.heap().snapshot();
        JPanel links = links();
        report.referrers()
                .forEach(each -> addLink(
                        links, ObjectText.reference(heap, each.object(), each.reference()), heap, each.object()));
        long more = Math.min(
                MORE_REFERRERS, report.referrerCount() - report.referrers().size());
        if (more > 0) {
            links.add(
                    Widgets.link(new UiAction(
                            "Show " + more + " more",
                            () -> expanded.set(Map.entry(
                                    objects.identity(), report.referrers().size() + MORE_REFERRERS)))),
                    "growx 0");
        }
        return links;
    }

    private String trailText() {
        return Inputs.read(() -> objects.sighting()
                .map(seen -> ObjectText.of(seen, objects.frozen().safepoint()))
                .orElse(""));
    }

    private JPanel steps(HeapSnapshot heap, ShortestPaths.Path path) {
        JPanel links = links();
        List<ShortestPaths.Step> steps = path.steps();
        for (int step = 0; step < steps.size(); step++) {
            if (step == STEPS_AT_EACH_END && steps.size() > 2 * STEPS_AT_EACH_END + 1) {
                links.add(
                        Widgets.quiet(new JLabel("… " + Counts.text(steps.size() - 2L * STEPS_AT_EACH_END) + " more")));
                step = steps.size() - STEPS_AT_EACH_END;
            }
            int object = steps.get(step).object();
            addLink(
                    links,
                    "› "
                            + (step + 1 < steps.size()
                                    ? ObjectText.reference(
                                            heap, object, steps.get(step + 1).reference())
                                    : ObjectText.title(heap, object)),
                    heap,
                    object);
        }
        return links;
    }

    private void addLink(JPanel links, String text, HeapSnapshot heap, int object) {
        links.add(Widgets.smallLink(new UiAction(text, () -> objects.reveal(heap, object))), "wmin 0");
    }

    private static JPanel links() {
        return Widgets.panel("insets 0, gap 0, wrap, fillx", "[fill, 0:0:]", "");
    }
}
