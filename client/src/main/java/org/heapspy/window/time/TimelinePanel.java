package org.heapspy.window.time;

import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.paint.Legend;
import org.heapspy.session.Session;
import org.heapspy.text.Figures;
import org.heapspy.timeline.Marks;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.LegendView;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The timeline strip, under a line that says what it shows. */
public final class TimelinePanel extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final TimelineStrip strip;
    private final JLabel caption =
            Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.label("Timeline caption"));

    public TimelinePanel(Session session) {
        super(new MigLayout("insets 3 10 6 10, fillx, gap 12 2", "[grow][]"));
        this.session = session;
        strip = new TimelineStrip(session);
        var events = new LegendView("Legend of events", entry -> {});
        events.show(Legend.ofEvents(session.run(), session.choices()));
        add(caption, "width 300:300:, growx");
        add(events, "wrap");
        add(strip, "span, growx, hmin pref");
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        strip.refresh();
        Marks marks = session.timeline().marks();
        int at = session.playhead().position();
        String use = !marks.has(at)
                ? ""
                : (marks.inBytes() ? "Heap use " : "Sum of first streams ")
                        + Figures.use(marks.used(at), marks.inBytes())
                        + (marks.capacity(at) > 0 ? " of " + Figures.use(marks.capacity(at), marks.inBytes()) : "")
                        + " · ";
        Span range = session.selection().time();
        caption.setText(use
                + (range == null ? "" : Figures.count(range.size()) + " selected of ")
                + Figures.count(session.timeline().span().size(), "safepoint")
                + (session.timeline().span().from() > 0 ? ", the oldest dropped" : ""));
    }
}
