package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dimension;
import java.util.Optional;
import java.util.function.Function;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.NumberText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The timeline strip, with its caption and legend. */
public final class TimelinePanel extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int CAPTION_WIDTH = 320;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient Selection selection;

    private final transient Function<Component, Optional<Span>> chartExtent;
    private final transient Update extentUpdate = Update.onChange(this::extent, extent -> revalidate());
    private final TimelineStrip strip;
    private final LegendView events = new LegendView("Legend of events", entry -> {});
    private final transient Update legendUpdate = new Update(this::showLegend);
    private final transient Update heightUpdate = Update.onChange(this::getPreferredSize, size -> revalidate());

    private final JLabel caption = Widgets.note("Timeline caption");

    /**
     * The strip shares its scale with {@code otherData}, which is this side's own data if there is only one side.
     * {@code chartExtent} gives the x range of the chart above, if there is one, for the strip to line up with.
     */
    public TimelinePanel(
            RunData runData,
            RunData otherData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            StripMarks marks,
            Tasks tasks,
            Function<Component, Optional<Span>> chartExtent) {
        super(null);
        this.chartExtent = chartExtent;
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;

        strip = new TimelineStrip(runData, otherData, cursor, selection, viewState, marks, tasks);

        add(caption);
        add(events);
        add(strip);
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        strip.refresh();
        FrameIndex frameIndex = runData.frameIndex();
        legendUpdate.refresh();
        // A new width may wrap the legend, and asking for more height during the layout itself has no effect.
        heightUpdate.refresh();
        extentUpdate.refresh();
        int at = cursor.position();
        String use = frameIndex.has(at) ? useText(frameIndex, at) + " · " : "";
        Span range = selection.time();
        caption.setText(use
                + (range == null ? "" : Counts.text(range.size()) + " selected of ")
                + Counts.text(runData.span().size(), "safepoint")
                + (runData.span().from() > 0 ? ", the oldest dropped" : ""));
    }

    @Override
    public Dimension getPreferredSize() {
        return new Dimension(0, captionHeight() + strip.getPreferredSize().height + UIScale.scale(11));
    }

    @Override
    public void doLayout() {
        int margin = UIScale.scale(10);
        int top = UIScale.scale(4);
        int inner = getWidth() - 2 * margin;
        Dimension legend = events.sizeWithin(inner);
        int line = events.getPreferredSize().height;
        boolean beside = captionHeight() == line;
        caption.setBounds(margin, top, beside ? inner - legend.width - margin : inner, line);
        events.setBounds(
                beside ? margin + inner - legend.width : margin,
                beside ? top : top + line,
                legend.width,
                legend.height);
        strip.setBounds(
                extent().from(),
                top + captionHeight() + UIScale.scale(1),
                extent().size(),
                strip.getPreferredSize().height);
    }

    private Span extent() {
        int margin = UIScale.scale(10);
        return chartExtent.apply(this).orElse(new Span(margin, Math.max(margin, getWidth() - margin)));
    }

    private static String useText(FrameIndex frameIndex, int at) {
        if (frameIndex.used(at) == Readings.UNKNOWN) {
            return "Heap use unknown";
        }
        return (frameIndex.inBytes() ? "Heap use " : "Sum of first streams ")
                + NumberText.use(frameIndex.used(at), frameIndex.inBytes())
                + (frameIndex.capacity(at) > 0
                        ? " of " + NumberText.use(frameIndex.capacity(at), frameIndex.inBytes())
                        : "");
    }

    /** The legend shares the caption's line if there is room. */
    private int captionHeight() {
        int inner = getWidth() - UIScale.scale(20);
        Dimension line = events.getPreferredSize();
        return getWidth() == 0 || line.width + UIScale.scale(CAPTION_WIDTH) <= inner
                ? line.height
                : line.height + events.sizeWithin(inner).height;
    }

    private void showLegend() {
        Inputs.read(strip::legend).ifPresent(events::show);
        revalidate();
    }
}
