package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import java.util.BitSet;
import java.util.stream.IntStream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.paint.Legend;
import org.heapspy.session.Session;
import org.heapspy.text.NumberText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** The timeline strip, under a line that says what it shows. */
public final class TimelinePanel extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int CAPTION_WIDTH = 320;

    private final transient Session session;
    private final TimelineStrip strip;
    private final LegendView events = new LegendView("Legend of events", entry -> {});
    private final transient Watch occurred = new Watch();
    private final transient Watch height = new Watch();
    private int eventsSeenTo;
    private final BitSet seen = new BitSet();
    private final JLabel caption =
            Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.label("Timeline caption"));

    public TimelinePanel(Session session) {
        super(null);
        this.session = session;
        strip = new TimelineStrip(session);

        add(caption);
        add(events);
        add(strip);
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        strip.refresh();
        FrameIndex marks = session.timeline().marks();
        showEvents(marks);
        // A new width may wrap the legend, and asking for more height during the layout itself has no effect.
        if (height.changed(getPreferredSize().height)) {
            revalidate();
        }
        int at = session.cursor().position();
        String use = marks.has(at) ? useText(marks, at) + " · " : "";
        Span range = session.selection().time();
        caption.setText(use
                + (range == null ? "" : Counts.text(range.size()) + " selected of ")
                + Counts.text(session.timeline().span().size(), "safepoint")
                + (session.timeline().span().from() > 0 ? ", the oldest dropped" : ""));
    }

    @Override
    public Dimension getPreferredSize() {
        return new Dimension(0, wordsHeight() + strip.getPreferredSize().height + UIScale.scale(11));
    }

    @Override
    public void doLayout() {
        int margin = UIScale.scale(10);
        int top = UIScale.scale(4);
        int inner = getWidth() - 2 * margin;
        Dimension legend = events.sizeWithin(inner);
        int line = events.getPreferredSize().height;
        boolean beside = wordsHeight() == line;
        caption.setBounds(margin, top, beside ? inner - legend.width - margin : inner, line);
        events.setBounds(
                beside ? margin + inner - legend.width : margin,
                beside ? top : top + line,
                legend.width,
                legend.height);
        strip.setBounds(margin, top + wordsHeight() + UIScale.scale(1), inner, strip.getPreferredSize().height);
    }

    private static String useText(FrameIndex marks, int at) {
        if (marks.used(at) == Readings.UNKNOWN) {
            return "Heap use unknown";
        }
        return (marks.inBytes() ? "Heap use " : "Sum of first streams ")
                + NumberText.use(marks.used(at), marks.inBytes())
                + (marks.capacity(at) > 0 ? " of " + NumberText.use(marks.capacity(at), marks.inBytes()) : "");
    }

    /** The legend shares the caption's line if there is room. */
    private int wordsHeight() {
        int inner = getWidth() - UIScale.scale(20);
        Dimension line = events.getPreferredSize();
        return getWidth() == 0 || line.width + UIScale.scale(CAPTION_WIDTH) <= inner
                ? line.height
                : line.height + events.sizeWithin(inner).height;
    }

    /** Names only the events that have occurred, since a source may know of many more. */
    private void showEvents(FrameIndex marks) {
        IntStream.range(Math.max(eventsSeenTo, marks.first()), marks.end())
                .map(marks::event)
                .forEach(seen::set);
        eventsSeenTo = marks.end();
        if (occurred.changed(seen.cardinality())) {
            events.show(Legend.ofEvents(session.run(), seen, session.choices()));
            revalidate();
        }
    }
}
