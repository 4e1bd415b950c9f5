package org.heapspy.window.icicle;

import java.util.List;
import java.util.Optional;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.icicle.Block;
import org.heapspy.icicle.Blocks;
import org.heapspy.icicle.HolderBlocks;
import org.heapspy.icicle.Icicle;
import org.heapspy.icicle.StackBlocks;
import org.heapspy.model.Bytes;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Report;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Legend;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.HeapWork;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.session.ViewState;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** An icicle chart of a snapshot's holders or of allocation stacks, with a breadcrumb and a legend. */
public final class IciclePanel extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient RunData runData;
    private final transient ObjectSelection objects;
    private final transient ViewState viewState;
    private final transient List<HeapWork> sides;
    private final IcicleCanvas canvas;
    private final JPanel breadcrumb =
            Widgets.named("Breadcrumb", Widgets.onCanvas(Widgets.panel("insets 0, gap 2, nogrid", "", "")));
    private final LegendView legend = new LegendView("Legend of the icicle", entry -> {});
    private final transient Property<Optional<ComputedBlocks>> computed = new Property<>(Optional.empty());
    /** The selected block of the flame graph. {@link ObjectSelection} covers only holders. */
    private final transient Property<List<Object>> selectedStack = new Property<>(List.of());

    private final transient BackgroundWorker<ComputedBlocks> worker;
    private final transient Update blocksUpdate = new Update(this::request);
    private final transient Update headerUpdate = new Update(this::showHeader);

    /** {@code subject} is the heap analysis or the list of stacks that the blocks were computed from. */
    private record ComputedBlocks(Object subject, Blocks blocks) {}

    /** {@code sides} has the heap of each open side, in order. With two, the chart shows growth. */
    public IciclePanel(
            RunData runData, ObjectSelection objects, ViewState viewState, Tasks tasks, List<HeapWork> sides) {
        super(new MigLayout("insets 2 8 6 8, fill, gap 12 2", "[fill, 0:0:, grow][]", "[][fill, 0:0:, grow]"));
        this.runData = runData;
        this.objects = objects;
        this.viewState = viewState;
        this.sides = sides;
        worker = tasks.worker("icicle chart", blocks -> computed.set(Optional.of(blocks)));
        canvas = new IcicleCanvas(viewState, this::blocks, this::selectedKeys, this::select, this::whyNone);
        Widgets.onCanvas(this);
        add(breadcrumb);
        add(legend, "wrap");
        add(canvas, "span");
    }

    /** Empty until the blocks have been computed. */
    public Optional<Blocks> blocks() {
        return computed.get()
                .filter(shown -> subject().filter(shown.subject::equals).isPresent())
                .map(ComputedBlocks::blocks);
    }

    /** Zooms in to the selected block, or out by one level. */
    public void zoom(boolean in) {
        List<Object> keys = viewState.zoom();
        viewState.zoomTo(in ? selectedKeys() : keys.subList(0, Math.max(0, keys.size() - 1)));
    }

    @Override
    public boolean requestFocusInWindow() {
        return canvas.requestFocusInWindow();
    }

    @Override
    public void refresh() {
        blocksUpdate.refresh();
        headerUpdate.refresh();
    }

    private boolean isOfStacks() {
        return viewState.picture() == MainPicture.ALLOCATIONS;
    }

    private Optional<?> subject() {
        return isOfStacks() ? Optional.of(runData.allocationSites()) : objects.analysisAfter(HeapWork.Stage.PARTS);
    }

    private void request() {
        ViewOptions options = viewState.options();
        if (isOfStacks()) {
            List<Report.AllocationSite> sites = runData.allocationSites();
            worker.submit(() -> new ComputedBlocks(sites, StackBlocks.of(sites, options.theme())));
            return;
        }
        List<HeapAnalysis> all = sides.stream()
                .flatMap(side -> side.after(HeapWork.Stage.HOLDERS).stream())
                .toList();
        objects.analysisAfter(HeapWork.Stage.PARTS)
                .ifPresent(heap -> worker.submit(() -> new ComputedBlocks(
                        heap,
                        all.size() > 1
                                ? HolderBlocks.byGrowth(heap, HolderGrowth.between(all), options.theme())
                                : HolderBlocks.of(heap, options))));
    }

    private String whyNone() {
        if (subject().isPresent()) {
            return "";
        }
        return objects.work().realHeap().isPresent()
                ? "The holders are not known yet. V shows the tiles."
                : objects.frozen().whyNoObjects() + " V shows the tiles.";
    }

    private List<Object> selectedKeys() {
        if (isOfStacks()) {
            return selectedStack.get();
        }
        return objects.selectedPart()
                .or(() -> objects.work()
                        .after(HeapWork.Stage.PARTS)
                        .filter(heap -> objects.object() != ObjectGraph.NONE)
                        .flatMap(heap -> HolderParts.of(heap, share -> {}).containing(objects.object())))
                .map(HolderBlocks::keysOf)
                .orElse(List.of());
    }

    private void select(Icicle.Box box) {
        if (box.block().key() instanceof HolderParts.Part part) {
            objects.browse(part);
        } else {
            selectedStack.set(box.keys());
        }
    }

    private void showHeader() {
        breadcrumb.removeAll();
        List<Block> path =
                blocks().map(all -> all.root().along(viewState.zoom())).orElse(List.of());
        for (int depth = 0; depth < path.size(); depth++) {
            List<Object> keys = viewState.zoom().subList(0, depth);
            Block block = path.get(depth);
            if (depth < path.size() - 1) {
                breadcrumb.add(Widgets.link(new UiAction(block.label(), () -> viewState.zoomTo(keys))), "wmin 30");
                breadcrumb.add(Widgets.quiet(new JLabel("›")));
            } else {
                breadcrumb.add(Widgets.bold(new JLabel(block.label())), "wmin 30, gapx 2");
                breadcrumb.add(
                        Widgets.quiet(new JLabel(Bytes.text(block.bytes())
                                + (isOfStacks() && !runData.isSnapshot() ? ", an estimate" : ""))),
                        "gapleft 6, gaptop 3, gapbottom 3");
            }
        }
        legend.show(Legend.of(viewState.options(), blocks().map(Blocks::legend).orElse(List.of())));
        breadcrumb.revalidate();
        breadcrumb.repaint();
    }
}
