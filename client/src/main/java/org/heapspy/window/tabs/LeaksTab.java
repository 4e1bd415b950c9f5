package org.heapspy.window.tabs;

import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.List;
import java.util.Optional;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.chart.GrowthChart;
import org.heapspy.observe.Update;
import org.heapspy.session.Leaks;
import org.heapspy.session.ViewState;
import org.heapspy.text.HolderText;
import org.heapspy.text.LeakText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jfree.chart.JFreeChart;

/** The results of the last "Find leaks", beside a chart of the holders' growth. */
public final class LeaksTab extends Tab {
    private final Leaks leaks;
    private final ViewState viewState;
    private final JPanel list = Widgets.onCanvas(
            new ScrollingColumn(new MigLayout("insets 8 12 8 12, gap 6 2, wrap 1", "[0:0:, grow, fill]")));
    private final Canvas chart = new Canvas();
    private final Update update = new Update(this::showVerdicts);

    public LeaksTab(Leaks leaks, ViewState viewState) {
        super(TabKind.LEAKS);
        this.leaks = leaks;
        this.viewState = viewState;
    }

    @Override
    public boolean hasData() {
        return leaks.found().isPresent();
    }

    @Override
    JComponent content() {
        JPanel both = Widgets.onCanvas(
                Widgets.panel("insets 0, gap 0, fill", "[0:55%, fill][0:45%, fill]", "[0:0:, grow, fill]"));
        both.add(Widgets.scrolling(list));
        both.add(chart);
        return both;
    }

    @Override
    List<JComponent> menuItems() {
        return List.of(new UiAction("Show the last snapshot", () -> leaks.choose(leaks.chosen())).menuItem());
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void showVerdicts() {
        list.removeAll();
        leaks.found().ifPresent(found -> {
            LeakSearch.Result result = found.result();
            for (int at = 0; at < result.growers().size(); at++) {
                addGrower(result, at);
            }
            JTextArea summary = Widgets.named(
                    "Leak summary",
                    Widgets.paragraph(LeakText.summary(result) + " " + LeakText.freezes(found.freezes())));
            list.add(result.leaks().isEmpty() ? summary : Widgets.quiet(summary), "width 10:10:");
        });
        list.revalidate();
        list.repaint();
    }

    private void addGrower(LeakSearch.Result result, int position) {
        LeakSearch.Grower grower = result.growers().get(position);
        String verdict = LeakText.verdict(grower.verdict());
        String heading = Character.toUpperCase(verdict.charAt(0)) + verdict.substring(1) + ": "
                + LeakText.growth(grower.change(), result.spanMillis());
        list.add(
                Widgets.bold(Widgets.named("Leak " + (position + 1), Widgets.paragraph(Printable.line(heading)))),
                "width 10:10:");
        list.add(
                Widgets.paragraph(
                        Printable.line(HolderText.paths(grower.change().paths()))),
                "width 10:10:");
        list.add(Widgets.paragraph(LeakText.reason(grower)), "width 10:10:");
        list.add(
                Widgets.named(
                        "Highlight leak " + (position + 1),
                        Widgets.link(new UiAction(
                                "Highlight the tiles of its new or moved objects", () -> leaks.choose(position)))),
                "growx 0, gapbottom 8");
    }

    /** The chart has a few dozen points, so it is drawn on the Swing thread. */
    public final class Canvas extends PaintedComponent {
        private static final long serialVersionUID = 1;

        private Canvas() {
            super("Growth of the holders");
        }

        public Optional<JFreeChart> chart() {
            return leaks.found().map(found -> GrowthChart.of(found.result(), viewState.theme(), getFont()));
        }

        @Override
        protected void draw(Graphics2D g) {
            chart().ifPresent(drawn -> drawn.draw(g, new Rectangle(getSize())));
        }
    }
}
