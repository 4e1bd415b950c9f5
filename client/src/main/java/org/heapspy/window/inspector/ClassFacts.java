package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.heapspy.analysis.holders.MergedPaths;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapClass;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.text.HolderText;
import org.heapspy.text.NumberText;
import org.heapspy.text.ObjectText;
import org.heapspy.window.kit.View;

/** The inspector's section on the selected class: why its instances are alive. */
final class ClassFacts implements View {
    private static final int MOST_ROUTES = 5;

    final FactList list = new FactList("Class");

    private final ObjectSelection objects;
    private final BackgroundWorker<Map.Entry<HeapClass, List<Fact>>> worker;
    private final Update update = new Update(this::request);

    ClassFacts(ObjectSelection objects, Tasks tasks) {
        this.objects = objects;
        worker = tasks.worker(
                "class's paths",
                facts -> objects.selectedClass()
                        .filter(facts.getKey()::equals)
                        .ifPresent(type -> list.show(ObjectText.simpleName(type.name()), facts.getValue())));
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void request() {
        Optional<HeapAnalysis> analysis = objects.analysis().filter(HeapAnalysis::hasRoots);
        list.setVisible(analysis.isPresent() && objects.selectedClass().isPresent());
        objects.selectedClass()
                .ifPresent(type -> analysis.ifPresent(heap -> {
                    if (!heap.isSmall()) {
                        list.show(
                                ObjectText.simpleName(type.name()),
                                List.of(
                                        Fact.of("Loader", ObjectText.loader(heap.snapshot(), type)),
                                        Fact.paragraph("Merging the paths of its instances…")));
                    }
                    worker.submit(() -> Map.entry(type, factsOf(heap, type)));
                }));
    }

    private static List<Fact> factsOf(HeapAnalysis heap, HeapClass type) {
        MergedPaths paths = MergedPaths.of(heap, ClassTotals.instancesOf(heap.graph(), type::covers));
        LongFunction<String> share =
                count -> Counts.text(count) + " (" + NumberText.percent((double) count / paths.instances()) + ")";
        List<Fact> facts = new ArrayList<>(List.of(
                Fact.of("Loader", ObjectText.loader(heap.snapshot(), type)),
                Fact.of("Instances", Counts.text(paths.instances())),
                Fact.of(
                        heap.doubt().isEmpty() ? "Garbage" : "With no path",
                        paths.pathless() == 0 ? "" : share.apply(paths.pathless()))));
        paths.routes().stream()
                .limit(MOST_ROUTES)
                .forEach(route -> facts.add(Fact.wrapped(
                        share.apply(route.instances()) + " alive through",
                        HolderText.of(route, HolderText.STEP_TO_A_LINE))));
        facts.add(Fact.of(
                "On rarer paths",
                paths.onRarerRoutes(MOST_ROUTES) == 0 ? "" : share.apply(paths.onRarerRoutes(MOST_ROUTES))));
        return facts;
    }
}
