package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.WatchActions;
import org.heapspy.window.kit.Widgets;

/** The inspector's section on the selected object's fields, or on the roots. Each has links to find or break on a change. */
final class PointerFacts implements View {
    private static final int MOST_LISTED = 12;

    final FactList list = new FactList("Pointers");

    private final ObjectSelection objects;
    private final WatchActions watches;
    private final BackgroundWorker<Listed> worker;
    private final Update update = new Update(this::request);

    private record Row(String name, String value, Watch watch, int target) {}

    private record Listed(String heading, HeapSnapshot heap, List<Row> rows, long more) {}

    PointerFacts(WatchActions watches, Tasks tasks) {
        this.watches = watches;
        objects = watches.objects();
        worker = tasks.worker("pointers", this::show);
    }

    boolean hasPointers() {
        return Inputs.read(
                () -> objects.snapshot().filter(HeapSnapshot::followsObjects).isPresent());
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void request() {
        OptionalLong identity = objects.identity();
        Optional<Watch> selected = objects.watched();
        objects.analysis()
                .map(HeapAnalysis::snapshot)
                .ifPresent(heap -> worker.submit(() -> {
                    RuntimeHeap listed = heap.listed().orElseThrow();
                    int object = identity.isPresent() ? listed.find(identity.getAsLong()) : ObjectGraph.NONE;
                    return object == ObjectGraph.NONE
                            ? rootsOf(heap, listed, selected)
                            : fieldsOf(heap, listed, object, selected);
                }));
    }

    private static Listed rootsOf(HeapSnapshot heap, RuntimeHeap listed, Optional<Watch> selected) {
        List<RuntimeHeap.RootPointer> roots = listed.roots();
        IntFunction<Watch> watch = root -> new Watch.OfRoot(roots.get(root).name());
        List<Row> rows = shown(0, roots.size(), watch, selected)
                .mapToObj(root -> row(
                        heap,
                        roots.get(root).name(),
                        roots.get(root).target(),
                        listed.target(roots.get(root)),
                        watch.apply(root)))
                .toList();
        return new Listed("Roots", heap, rows, (long) roots.size() - rows.size());
    }

    private static Listed fieldsOf(HeapSnapshot heap, RuntimeHeap listed, int object, Optional<Watch> selected) {
        int from = listed.firstSlot(object);
        int to = listed.firstSlot(object + 1);
        IntFunction<Watch> watch = slot -> new Watch.OfField(listed.identity(object), listed.fieldName(slot));
        String name = listed.name(object).isEmpty() ? "object " + listed.identity(object) : listed.name(object);
        List<Row> rows = new ArrayList<>(
                List.of(new Row(name, "", new Watch.OfObject(listed.identity(object)), ObjectGraph.NONE)));
        shown(from, to, watch, selected)
                .forEach(slot -> rows.add(row(
                        heap, listed.fieldName(slot), listed.pointer(slot), listed.target(slot), watch.apply(slot))));
        return new Listed("The object and its fields", heap, rows, to - from + 1L - rows.size());
    }

    /** The indexes of the first few pointers, and of the selected pointer. */
    private static IntStream shown(int from, int to, IntFunction<Watch> watch, Optional<Watch> selected) {
        boolean isPointer =
                selected.filter(chosen -> !(chosen instanceof Watch.OfObject)).isPresent();
        return IntStream.range(from, isPointer ? to : Math.min(to, from + MOST_LISTED))
                .filter(at -> at < from + MOST_LISTED || selected.equals(Optional.of(watch.apply(at))))
                .limit(MOST_LISTED + 1);
    }

    private static Row row(HeapSnapshot heap, String name, long value, int target, Watch watch) {
        String text = value == 0 ? "null" : ObjectText.briefAddress(value);
        if (target != ObjectGraph.NONE
                && (heap.number(target) != Readings.UNKNOWN
                        || !heap.name(target).isEmpty())) {
            text = ObjectText.brief(heap, target);
        }
        return new Row(name, text, watch, target);
    }

    private void show(Listed listed) {
        JPanel rows = Widgets.panel("insets 0, gap 4 0, wrap 3, fillx", "[grow, 0:0:][][]", "");
        for (Row row : listed.rows) {
            String text = Printable.line(row.value.isEmpty() ? row.name : row.name + " = " + row.value);
            if (row.target == ObjectGraph.NONE) {
                rows.add(new JLabel(text), "wmin 0, gapleft 3");
            } else {
                rows.add(
                        Widgets.smallLink(new UiAction(text, () -> objects.reveal(listed.heap, row.target))), "wmin 0");
            }
            rows.add(action("last change", "Last change of " + row.name, () -> watches.goToLastChange(row.watch)));
            rows.add(action("break", "Break on " + row.name, () -> watches.breakOn(row.watch)));
        }
        list.show(
                listed.heading,
                List.of(
                        Fact.paragraph("").with(listed.rows.isEmpty() ? null : rows),
                        Fact.paragraph(listed.more > 0 ? "And " + Counts.text(listed.more) + " more." : "")));
    }

    private static JComponent action(String text, String name, Runnable action) {
        return Widgets.named(name, Widgets.smallLink(new UiAction(text, action)));
    }
}
