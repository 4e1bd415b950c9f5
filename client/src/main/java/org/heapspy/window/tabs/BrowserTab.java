package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.swing.JComponent;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.Node;
import org.heapspy.observe.NotAnInput;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.HeapWork;
import org.heapspy.session.ObjectSelection;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.jspecify.annotations.Nullable;

/** A tab whose rows are the nodes of the heap at the cursor. */
abstract class BrowserTab extends TableTab {
    /** A filter that compares a column with a number, and so must not start a search of the heap. */
    private static final Pattern COMPARISON = Pattern.compile("(?:retained|bytes|count) *[<>=].*");

    final ObjectSelection objects;
    final Browser browser;
    private final HeapWork.Stage needed;
    private final AtomicReference<@Nullable Cached> top = new AtomicReference<>();
    private final AtomicReference<@Nullable Cached> found = new AtomicReference<>();

    @NotAnInput
    private volatile String latestSearch = "";

    /** A cached list of nodes. Rows stay open only as long as their nodes are the same objects. */
    private record Cached(List<Object> key, List<? extends Node> nodes) {}

    BrowserTab(TabKind kind, Browser.Context context, HeapWork.Stage needed) {
        super(kind, context.tasks(), context.exports());
        this.needed = needed;
        objects = context.objects();
        browser = new Browser(table, context, this::pickedPlainRow);
    }

    abstract List<? extends Node> top(HeapAnalysis heap);

    abstract List<ShownColumn> columns(Browser.Tree tree);

    abstract String note(HeapAnalysis heap);

    abstract String whenEmpty();

    /** Searches the heap for the filter's text. Empty if this tab only filters its usual rows. */
    Optional<List<? extends Node>> search(HeapAnalysis heap, String typed, BooleanSupplier isObsolete) {
        return Optional.empty();
    }

    /** Whether this tab is the one to show a node that the user has asked to browse. */
    boolean pins(Node node) {
        return false;
    }

    void pickedPlainRow(int id) {}

    Optional<HeapAnalysis> heap() {
        return objects.analysisAfter(needed);
    }

    @Override
    public boolean hasData() {
        return objects.work().realHeap().isPresent();
    }

    @Override
    JComponent content() {
        return browser.content();
    }

    @Override
    List<JComponent> extraMenuItems() {
        return List.of(new UiAction("Compute the retained sizes", objects.work()::start)
                .when(objects.work()::canStart)
                .menuItem());
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        HeapAnalysis heap = heap().orElse(null);
        if (heap == null) {
            String why = objects.work().isPending(needed)
                    ? "These rows are not known yet. If the work was cancelled, this tab's menu starts it again."
                    : objects.frozen().whyNoObjects();
            return browser.plain(() -> Rows.empty(why));
        }
        String typed = COMPARISON.matcher(table.filterText()).matches() ? "" : table.filterText();
        latestSearch = typed;
        Optional<Node> pinned = objects.browsed().filter(this::pins);
        return browser.rows(heap, tree -> {
            List<? extends Node> usual = cached(
                            top, List.of(heap, heap.knownDominators().isPresent()), () -> Optional.of(top(heap)))
                    .orElseThrow();
            return cached(
                            found,
                            List.of(heap, typed),
                            () -> typed.isEmpty()
                                    ? Optional.empty()
                                    : search(heap, typed, () -> !typed.equals(latestSearch)))
                    .map(nodes -> tree.found(usual, nodes, columns(tree), "Nothing in the heap matches the filter."))
                    .orElseGet(() -> tree.pinning(pinned, usual, columns(tree), whenEmpty()))
                    .withNote(note(heap));
        });
    }

    private static Optional<List<? extends Node>> cached(
            AtomicReference<@Nullable Cached> cache, List<Object> key, Supplier<Optional<List<? extends Node>>> make) {
        Cached last = cache.get();
        if (last != null && last.key.equals(key)) {
            return Optional.of(last.nodes);
        }
        Optional<List<? extends Node>> made = make.get();
        cache.set(made.map(nodes -> new Cached(key, nodes)).orElse(null));
        return made;
    }
}
