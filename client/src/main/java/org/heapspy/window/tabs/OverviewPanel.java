package org.heapspy.window.tabs;

import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.Optional;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.HeapUse;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Update;
import org.heapspy.paint.Fill;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.NumberText;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.FocusRing;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The main picture for a source that has only totals: a bar that shows how full the heap is, above a large chart. */
public final class OverviewPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient RunData runData;
    private final transient RunData otherData;
    private final transient TimelineCursor cursor;
    private final transient TimelineCursor otherCursor;
    private final transient ViewState viewState;
    private final transient FocusRing focusRing = new FocusRing(this);
    private final ChartCanvas chart;
    private final JLabel use = Widgets.bold(Widgets.label("Heap use"));
    private final LegendView legend = new LegendView("Legend of the fill", entry -> {});
    private final transient Computed<Optional<Fill>> fill = new Computed<>(this::fillAtCursor);
    private final transient Update textUpdate = new Update(this::showText);

    /** With one side, {@code otherData} and {@code otherCursor} are this side's own. */
    public OverviewPanel(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            RunData otherData,
            TimelineCursor otherCursor) {
        super(new MigLayout(
                "insets 8 0 0 0, fill, gap 0 4", "10[0:pref:]16[0:0:, grow, right]10", "[][12!][0:0:, grow]"));
        this.runData = runData;
        this.otherData = otherData;
        this.cursor = cursor;
        this.otherCursor = otherCursor;
        this.viewState = viewState;
        chart = new ChartCanvas(runData, cursor, selection, viewState, tasks, "Overview");
        Widgets.onCanvas(Widgets.named("Heap over time", this));
        setFocusable(true);
        add(use);
        add(legend, "wrap");
        add(new Bar(), "span, grow");
        add(chart, "span, grow");
    }

    @Override
    public void refresh() {
        textUpdate.refresh();
        chart.show(
                new Plot.Overview(otherData == runData ? null : otherData.index()),
                TimeBase.bestFor(runData.index(), otherData != runData));
    }

    /** The x range that the run takes in the chart, in the coordinates of {@code in}, so that the timeline strip can line up with it. */
    public Optional<Span> timeExtent(Component in) {
        int left = SwingUtilities.convertPoint(chart, 0, 0, in).x;
        return chart.timeExtent()
                .filter(pixels -> isVisible())
                .map(pixels -> new Span(left + pixels.from(), left + pixels.to()));
    }

    @Override
    protected void paintChildren(Graphics g) {
        super.paintChildren(g);
        focusRing.paint(g);
    }

    private Optional<Fill> fillAtCursor() {
        return cursor.frame().map(frame -> Fill.of(frame, viewState.options()));
    }

    private void showText() {
        fill.get()
                .ifPresentOrElse(
                        shown -> {
                            HeapUse heap = shown.use();
                            use.setText("Heap use " + NumberText.use(heap.used(), heap.inBytes())
                                    + (heap.capacity() > 0 && heap.used() >= 0
                                            ? " of " + NumberText.use(heap.capacity(), heap.inBytes()) + " ("
                                                    + NumberText.percent((double) heap.used() / heap.capacity()) + ")"
                                            : ""));
                            legend.show(shown.legend(viewState.options()));
                        },
                        () -> use.setText("No collection yet"));
    }

    private final class Bar extends PaintedComponent {
        private static final long serialVersionUID = 1;

        Bar() {
            super("Fill");
        }

        @Override
        protected void draw(Graphics2D g) {
            long theirs = otherCursor
                    .frame()
                    .map(frame -> HeapUse.of(frame).capacity())
                    .orElse(0L);
            fill.get().ifPresent(shown -> shown.paint(g, new Rectangle(getSize()), theirs, viewState.theme()));
        }
    }
}
