package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import java.util.stream.Stream;
import javax.swing.JPanel;
import javax.swing.JScrollBar;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Legend;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.ViewState;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.Widgets;

/** One space: its header, its legend and its tiles. */
final class SpacePanel extends JPanel {
    private static final long serialVersionUID = 1;

    final TileCanvas canvas;
    final SpaceHeader header;
    private final transient ViewState viewState;
    private final LegendView legend;
    private final JScrollBar scrollBar;
    private final transient TileWork work;
    private final transient Update shadingUpdate = new Update(this::shade);
    private final transient Update legendRoomUpdate;
    private final transient Property<Space> shown;
    private final transient Property<TileShading> shading;
    private final transient Property<Integer> room = new Property<>(0);

    @NotAnInput
    private int legendBelow;

    private record LegendRoom(int width, ViewOptions options) {}

    private record Shaded(TileShading shading, Legend legend) {}

    SpacePanel(
            Selection selection,
            ViewState viewState,
            Breakpoints breakpoints,
            BreakpointMaker breakpointMaker,
            HeapLayout heapLayout,
            Tasks tasks,
            Space space) {
        super(null);
        this.viewState = viewState;
        setOpaque(false);
        shown = new Property<>(space);
        work = new TileWork(tasks.worker("tiles", Runnable::run));
        shading = new Property<>(
                new TileShading(Space.blank(space.layout()), viewState.options().withHighlight(null), null));
        legendRoomUpdate =
                Update.onChange(() -> new LegendRoom(room.get(), viewState.options()), changed -> legendBelow = 0);
        header = new SpaceHeader(viewState, breakpointMaker, heapLayout, space.layout());
        legend = new LegendView("Legend of " + space.layout().name(), this::highlight);

        scrollBar = Widgets.named(
                "Scroll " + space.layout().name(), Widgets.styled("track: $heapspy.canvas", new JScrollBar()));
        canvas = new TileCanvas(selection, breakpoints, breakpointMaker, heapLayout.zoom, shading, scrollBar);
        Stream.of(header, legend, canvas, scrollBar).forEach(this::add);
    }

    static int margin() {
        return UIScale.scale(10);
    }

    void show(Space space) {
        shown.set(space);
        shadingUpdate.refresh();
        canvas.fitScrollBar();
        Span inView = canvas.inView();
        String where = canvas.grid().tilesPerCell() > 1 ? canvas.grid().tilesPerCell() + " tiles per dot" : "";
        header.show(
                canvas.space(),
                scrollBar.isVisible() && canvas.getHeight() > 0
                        ? "tiles " + Counts.text(inView.from()) + "–" + Counts.text(inView.to() - 1) + " of "
                                + Counts.text(space.tiles())
                        : where);
    }

    /** The height of the header and the legend. Once the legend has moved to its own line it stays there, so that tiles do not jump. */
    int headerHeight(int width) {
        room.set(width);
        legendRoomUpdate.refresh();
        if (header.getPreferredSize().width + legend.getPreferredSize().width + 3 * margin() > width) {
            legendBelow = Math.max(legendBelow, legend.sizeWithin(width - 2 * margin()).height);
        }
        return lineHeight() + legendBelow;
    }

    @Override
    public void doLayout() {
        int top = headerHeight(getWidth());
        int inner = getWidth() - 2 * margin();
        Dimension size = legend.sizeWithin(inner);
        header.setBounds(margin() / 2, 0, legendBelow > 0 ? inner : inner - size.width, lineHeight());
        if (legendBelow > 0) {
            legend.setBounds(margin(), lineHeight(), inner, legendBelow);
        } else {
            legend.setBounds(margin() + inner - size.width, (lineHeight() - size.height) / 2, size.width, size.height);
        }
        canvas.setBounds(margin(), top, inner, getHeight() - top);
        scrollBar.setBounds(margin() + inner, top, margin(), getHeight() - top);
    }

    private void shade() {
        Space space = shown.get();
        ViewOptions options = viewState.options();
        Frame baseline = viewState.baseline();
        work.run(
                space.tiles(),
                () -> {
                    var looks = new TileShading(space, options, baseline);
                    return new Shaded(looks, Legend.of(looks, true));
                },
                shaded -> {
                    shading.set(shaded.shading());
                    legend.show(shaded.legend());
                });
    }

    private int lineHeight() {
        return header.getPreferredSize().height + UIScale.scale(4);
    }

    private void highlight(Legend.Entry entry) {
        SpaceLayout space = shown.get().layout();
        ViewOptions.Pick pick = viewState.options().pick(space);
        viewState.change(options -> options.with(
                space,
                new ViewOptions.Pick(
                        pick.stream(),
                        pick.fill(),
                        pick.highlight() == entry.kind() ? ViewOptions.NONE : entry.kind())));
    }
}
