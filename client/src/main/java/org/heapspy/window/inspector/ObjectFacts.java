package org.heapspy.window.inspector;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalLong;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The selected object: why it is alive, what it retains, and who points to it. A click on another object goes there. */
final class ObjectFacts implements View {
    private static final int STEPS_AT_EACH_END = 10;
    private static final int MOST_VALUES = 100;

    final FactList list = new FactList("Object");

    private final ObjectSelection objects;
    private final BackgroundWorker<ObjectReport> worker;
    private final Update update = new Update(this::request);

    ObjectFacts(ObjectSelection objects, Tasks tasks) {
        this.objects = objects;
        worker = tasks.worker("object's path", this::show);
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    boolean isOfRealObject() {
        return objects.sighting().isPresent()
                || (objects.identity().isPresent()
                        && objects.graph().filter(ObjectGraph::isReal).isPresent());
    }

    private void request() {
        HeapAnalysis analysis = objects.analysis().orElse(null);
        OptionalLong identity = objects.identity();
        int object = analysis == null || identity.isEmpty()
                ? ObjectGraph.NONE
                : analysis.graph().find(identity.getAsLong());
        String trail = trailText();
        if (object == ObjectGraph.NONE && !trail.isEmpty()) {
            list.show("Followed object", List.of(new FactList.Fact("Trail", trail, null, true)));
        } else if (analysis == null || object == ObjectGraph.NONE) {
            list.show(
                    identity.isEmpty() ? "No object selected" : "Not in the heap",
                    List.of(FactList.Fact.paragraph(
                            identity.isEmpty()
                                    ? "Click an object to see why it is alive."
                                    : "At this safepoint the selected object has been freed, or is yet to be made.")));
        } else {
            Inputs.read(analysis::knownDominators);
            worker.submit(() -> ObjectReport.of(analysis, object));
        }
    }

    private void show(ObjectReport report) {
        ObjectGraph graph = report.graph();
        int object = report.object();
        if (!objects.identity().equals(OptionalLong.of(graph.identity(object)))
                || (graph.isReal() && objects.graph().filter(graph::equals).isEmpty())
                || objects.graph()
                        .filter(now -> now.find(graph.identity(object)) != ObjectGraph.NONE)
                        .isEmpty()) {
            return;
        }
        GcHeader header = graph.header(object);
        ShortestPaths.Path path = report.path();
        HeapAnalysis.Referrers referrers = report.referrers();
        JPanel from = links();
        referrers
                .first()
                .forEach(each -> addLink(
                        from, ObjectText.reference(graph, each.object(), each.reference()), graph, each.object()));
        list.show(
                ObjectText.title(graph, object),
                List.of(
                        FactList.Fact.fixed("Class", graph.className(graph.classOf(object))),
                        FactList.Fact.of("Address", ObjectText.address(graph.address(object))),
                        FactList.Fact.of("Size", Bytes.text(graph.bytes(object))),
                        FactList.Fact.of(
                                "Age", header.age() == Readings.UNKNOWN ? "" : Counts.text(header.age(), "collection")),
                        new FactList.Fact("Trail", trailText(), null, true),
                        FactList.Fact.of("Retains", path == null ? "" : ObjectText.retained(report)),
                        path == null
                                ? withoutPath(report)
                                : new FactList.Fact(
                                        "Why is it alive?", ObjectText.of(path.root()), steps(graph, path), true),
                        new FactList.Fact(
                                "Pointed to by",
                                Counts.text(referrers.count(), "field") + (graph.isExcerpt() ? " in this tile" : ""),
                                referrers.count() == 0 ? null : from),
                        new FactList.Fact("Contents", "", graph.isReal() ? contents(graph, object) : null)));
    }

    private static FactList.Fact withoutPath(ObjectReport report) {
        return report.graph().isExcerpt()
                ? new FactList.Fact("Is it alive?", ObjectText.ONLY_ONE_TILE, null, true)
                : new FactList.Fact(
                        "It " + ObjectText.isGarbage(report.graph()), ObjectText.whyStillHeld(report), null, true);
    }

    private String trailText() {
        return Inputs.read(() -> objects.sighting()
                .map(seen -> ObjectText.of(seen, objects.frozen().safepoint()))
                .orElse(""));
    }

    /** They may be passwords, so they show only when asked for. */
    private JPanel contents(ObjectGraph graph, int object) {
        JPanel panel = links();
        panel.add(
                Widgets.link(new UiAction("Show the values", () -> {
                    panel.removeAll();
                    for (ObjectGraph.Value value : valuesOf(graph, object, panel)) {
                        String name = Printable.line(value.name()) + " = ";
                        if (value.target() == ObjectGraph.NONE) {
                            panel.add(
                                    Widgets.named(
                                            "Value of " + value.name(),
                                            Widgets.paragraph(name + Printable.line(value.text()))),
                                    "width 10:10:, gapleft 2");
                        } else {
                            addLink(panel, name + ObjectText.title(graph, value.target()), graph, value.target());
                        }
                    }
                    panel.revalidate();
                })),
                "growx 0");
        return panel;
    }

    /** If they cannot be read, the panel says why. */
    private static List<ObjectGraph.Value> valuesOf(ObjectGraph graph, int object, JPanel panel) {
        try {
            return graph.values(object, MOST_VALUES);
        } catch (UncheckedIOException e) {
            panel.add(
                    Widgets.named("Unreadable values", Widgets.paragraph(String.valueOf(e.getMessage()))),
                    "width 10:10:, gapleft 2");
            return List.of();
        }
    }

    private JPanel steps(ObjectGraph graph, ShortestPaths.Path path) {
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
                                            graph, object, steps.get(step + 1).reference())
                                    : ObjectText.title(graph, object)),
                    graph,
                    object);
        }
        return links;
    }

    private void addLink(JPanel links, String text, ObjectGraph graph, int object) {
        links.add(
                Widgets.styled(
                        "buttonType: borderless; foreground: $Component.accentColor; margin: 0,2,0,2; minimumHeight: 0",
                        Widgets.link(new UiAction(text, () -> objects.reveal(graph, object)))),
                "wmin 0");
    }

    private static JPanel links() {
        return Widgets.panel("insets 0, gap 0, wrap, fillx", "[fill, 0:0:]", "");
    }
}
