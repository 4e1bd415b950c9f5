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
import org.heapspy.paint.Legend;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.Session;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** One space: its header, its legend and its tiles. */
final class SpacePanel extends JPanel {
    private static final long serialVersionUID = 1;

    final TileCanvas canvas;
    final SpaceHeader header;
    private final transient Session session;
    private final LegendView legend;
    private final JScrollBar scrollBar;
    private final transient Watch inputs = new Watch();
    private final transient Watch legendRoom = new Watch();
    private transient TileShading shading;
    private int legendBelow;

    SpacePanel(Session session, HeapLayout arrangement, Space space) {
        super(null);
        this.session = session;
        setOpaque(false);
        shading = new TileShading(space, session.choices(), null);
        header = new SpaceHeader(session, arrangement, space.layout());
        legend = new LegendView("Legend of " + space.layout().name(), this::highlight);
        legend.setToolTipText("Click an entry to highlight its tiles");
        scrollBar = Widgets.named(
                "Scroll " + space.layout().name(), Widgets.styled("track: $heapspy.canvas", new JScrollBar()));
        canvas = new TileCanvas(session, arrangement.zoom, shading, scrollBar);
        Stream.of(header, legend, canvas, scrollBar).forEach(this::add);
    }

    static int margin() {
        return UIScale.scale(10);
    }

    void show(Space space) {
        ViewOptions choices = session.choices();
        Frame baseline = choices.changes() ? session.baseline() : null;
        if (inputs.changed(space, choices, baseline)) {
            shading = new TileShading(space, choices, baseline);
            legend.show(Legend.of(shading, true));
        }
        canvas.show(shading);
        Span inView = canvas.inView();
        String where = canvas.grid().tilesPerCell() > 1 ? canvas.grid().tilesPerCell() + " tiles a dot" : "";
        header.show(
                space,
                scrollBar.isVisible() && canvas.getHeight() > 0
                        ? "tiles " + Counts.text(inView.from()) + "–" + Counts.text(inView.to() - 1) + " of "
                                + Counts.text(space.tiles())
                        : where);
    }

    /** The height of all but the tiles. A legend that has once needed its own line keeps it, so that tiles do not jump. */
    int headerHeight(int width) {
        if (legendRoom.changed(width, session.choices())) {
            legendBelow = 0;
        }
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
            legend.setBounds(margin(), lineHeight() - UIScale.scale(3), inner, legendBelow);
        } else {
            legend.setBounds(margin() + inner - size.width, (lineHeight() - size.height) / 2, size.width, size.height);
        }
        canvas.setBounds(margin(), top, inner, getHeight() - top);
        scrollBar.setBounds(margin() + inner, top, margin(), getHeight() - top);
    }

    private int lineHeight() {
        return header.getPreferredSize().height + UIScale.scale(8);
    }

    private void highlight(Legend.Entry entry) {
        SpaceLayout space = shading.space().layout();
        ViewOptions.Pick pick = session.choices().pick(space);
        session.choose(choices -> choices.with(
                space,
                new ViewOptions.Pick(
                        pick.stream(),
                        pick.fill(),
                        pick.highlight() == entry.kind() ? ViewOptions.NONE : entry.kind())));
    }
}
