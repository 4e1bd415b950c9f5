package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.model.TeachingAids;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Puts the roots and the heads of the free lists in a row, each as close to its target as its neighbours allow. */
final class RootRow {
    private static final double GAP = 8;
    private static final double WIDEST = 190;

    private record Entry(double width, double wantedX, Consumer<Rectangle2D> put) {}

    private final ObjectView view;
    private final CollectorState state;
    private final @Nullable Root onPath;
    private final @Nullable BadPointer bad;
    private final Arrangement arrangement;
    private final List<Root> roots;

    RootRow(
            ObjectView view,
            CollectorState state,
            @Nullable Root onPath,
            @Nullable BadPointer bad,
            Arrangement arrangement) {
        this.view = view;
        this.state = state;
        this.onPath = onPath;
        this.bad = bad;
        this.arrangement = arrangement;
        roots = view.analysis().graph().roots();
    }

    /** The text of the box that a bad pointer leads to when there is no object there. */
    static BoxText nowhereText(BadPointer bad) {
        return bad.value() == 0
                ? BoxText.titled("null")
                : new BoxText("nothing", "", ObjectText.briefAddress(bad.value()), List.of());
    }

    void place(double top) {
        List<Entry> entries = new ArrayList<>();
        if (bad != null && bad.target() == ObjectGraph.NONE && arrangement.nowhere == null) {
            String text = nowhereText(bad).title() + " " + nowhereText(bad).detail();
            entries.add(new Entry(Label.width(text, true) + 12, arrangement.width, box -> arrangement.nowhere = box));
        }
        List<Integer> named = IntStream.range(0, roots.size())
                .filter(root -> roots.get(root).kind().isNamed())
                .boxed()
                .sorted(Comparator.comparing((Integer root) -> !matters(root))
                        .thenComparing(root -> roots.get(root).object() == ObjectGraph.NONE))
                .toList();
        named.stream().map(this::entryOf).forEach(entries::add);
        for (TeachingAids.FreeList list : arrangement.isDense
                ? List.<TeachingAids.FreeList>of()
                : state.aids().freeLists()) {
            entries.add(new Entry(
                    Arrangement.rootWidth(Printable.line(list.name())),
                    centreOf(
                            list.holes().isEmpty()
                                    ? null
                                    : arrangement.holes.get(list.holes().get(0))),
                    box -> arrangement.freeLists.put(list.name(), box)));
        }
        spread(entries, top);
        if (arrangement.roots.size() < named.size()) {
            arrangement.note = arrangement.roots.size() + " of " + Counts.text(named.size(), "root");
        }
    }

    /** Whether a root takes priority when not all roots fit. */
    private boolean matters(int root) {
        return (bad != null && bad.isRoot(root))
                || roots.get(root).equals(onPath)
                || roots.get(root).name().equals(view.root());
    }

    private Entry entryOf(int root) {
        Rectangle2D target = bad != null && bad.isRoot(root) && arrangement.nowhere != null
                ? arrangement.nowhere
                : arrangement.objects.get(view.pointedAtBy(root));
        double width = Arrangement.rootWidth(Arrangement.titleOf(roots.get(root)));
        return new Entry(
                view.analysis().snapshot() instanceof ObjectTable ? width : Math.min(WIDEST, width),
                centreOf(target),
                box -> arrangement.roots.put(root, box));
    }

    private double centreOf(@Nullable Rectangle2D target) {
        return target == null ? arrangement.width : target.getCenterX();
    }

    private void spread(List<Entry> wanted, double top) {
        List<Entry> shown = new ArrayList<>();
        double needed = 0;
        for (Entry entry : wanted) {
            if (needed + entry.width() + 2 * GAP <= arrangement.width) {
                needed += entry.width() + GAP;
                shown.add(entry);
            }
        }
        shown.sort(Comparator.comparingDouble(Entry::wantedX));
        double free = 1;
        for (Entry entry : shown) {
            double x = Math.min(arrangement.width - needed, Math.max(free, entry.wantedX() - entry.width() / 2));
            entry.put().accept(new Rectangle2D.Double(x, top, entry.width(), Arrangement.ROOT_HEIGHT));
            free = x + entry.width() + GAP;
            needed -= entry.width() + GAP;
        }
    }
}
