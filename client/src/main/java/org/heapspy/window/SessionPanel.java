package org.heapspy.window;

import com.formdev.flatlaf.ui.FlatEmptyBorder;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Counts;
import org.heapspy.model.Run;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.text.Printable;
import org.heapspy.window.classroom.CaptionBar;
import org.heapspy.window.classroom.Scoreboard;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.inspector.Inspector;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.tabs.BreakpointsTab;
import org.heapspy.window.tabs.ChartsTab;
import org.heapspy.window.tabs.ClassesTab;
import org.heapspy.window.tabs.EventsTab;
import org.heapspy.window.tabs.HistoryTab;
import org.heapspy.window.tabs.LogTab;
import org.heapspy.window.tabs.MethodsTab;
import org.heapspy.window.tabs.SafepointsTab;
import org.heapspy.window.tabs.Tabs;
import org.heapspy.window.tabs.TilesTab;
import org.heapspy.window.time.RunActions;
import org.heapspy.window.time.TimelinePanel;
import org.heapspy.window.time.Toolbar;

/** All the views of one session. This panel has those that stay in view when two sessions share the window. */
final class SessionPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int ROOM_FOR_TIMELINE = 330;

    final HeapPanel heap;
    final Tabs tabs;
    final JScrollPane inspectorPane;
    final Toolbar transport;
    final StatusBar status;
    final transient RunActions runActs;
    final transient SessionActions acts;
    final transient Session session;
    private final transient List<View> own = new ArrayList<>();
    private final transient List<View> whenActive;
    private final transient SessionGroup stage;
    private final JScrollPane heapPane;
    private final TimelinePanel timeline;
    private final JLabel title = Widgets.bold(Widgets.label("Side title"));
    private final transient Watch frame = new Watch();

    SessionPanel(SessionGroup stage, Session session, HeapLayout arrangement, Settings settings) {
        super(new MigLayout("insets 0, fill, gap 0, flowy, hidemode 3", "[fill, 0:0:, grow]"));
        this.stage = stage;
        this.session = session;
        Widgets.named(stage.sides().indexOf(session) == 0 ? "First side" : "Second side", this);
        runActs = new RunActions(session, stage);
        heap = new HeapPanel(session, arrangement);
        heapPane = Widgets.scrolling(heap);
        acts = new SessionActions(session, arrangement, settings, heap);
        transport = new Toolbar(stage, session, runActs, acts.tools());
        status = new StatusBar(session, acts.warnings, acts.cancelWork);
        tabs = tabs(settings);
        var inspector = new Inspector(session);
        inspectorPane = Widgets.scrolling(inspector);
        whenActive = List.of(transport, inspector, tabs, status, acts);

        if (stage.sides().size() > 1) {
            add(title);
        }
        if (session.spec().isJvm()) {
            addView(new JvmBar(session));
        }
        if (session.run().facts().containsKey(Run.FILL)) {
            add(new NoteBar(session), "hmin pref");
        }
        if (session.isNarrated()) {
            addView(new CaptionBar(session, stage.sides().size() > 1 ? 3 : 2));
        }
        add(heapPane, "grow, push, height 0:0:");
        own.add(heap);
        timeline = new TimelinePanel(session);
        addView(timeline);
        if (stage.hasScoreboard()) {
            addView(new Scoreboard(session, stage.otherThan(session)));
        }
    }

    @Override
    public void refresh() {
        boolean active = stage.active() == session;
        // The heap is the last thing to give up its room.
        timeline.setVisible(session.hasCourse()
                && (getHeight() == 0
                        || getHeight()
                                >= UIScale.scale(session.isNarrated() ? ROOM_FOR_TIMELINE : ROOM_FOR_TIMELINE / 2)));
        title.setText(Printable.line(session.spec().title())
                + session.frame()
                        .map(shown -> " · #" + shown.safepoint().index())
                        .orElse("")
                + (session.sourceReader().warnings().isEmpty()
                        ? ""
                        : " · " + Counts.text(session.sourceReader().warnings().size(), "warning")));
        own.forEach(View::refresh);
        if (active) {
            whenActive.forEach(View::refresh);
        }
        boolean past = session.cursor().isLookingBack();
        if (frame.changed(past, active)) {
            Theme theme = session.choices().theme();
            heapPane.setBorder(
                    BorderFactory.createLineBorder(new Color(past ? theme.caution : theme.canvas), UIScale.scale(2)));
            title.setBorder(BorderFactory.createCompoundBorder(
                    BorderFactory.createMatteBorder(
                            0, 0, UIScale.scale(2), 0, new Color(active ? theme.accent : theme.line)),
                    new FlatEmptyBorder(4, 12, 3, 12)));
        }
    }

    private <V extends JComponent & View> void addView(V view) {
        add(view, "hmin pref");
        own.add(view);
    }

    private Tabs tabs(Settings settings) {
        return new Tabs(
                List.of(
                        new HistoryTab(session),
                        new ChartsTab(session),
                        new TilesTab(session),
                        new SafepointsTab(session),
                        new EventsTab(session),
                        new BreakpointsTab(session, runActs),
                        new LogTab(session),
                        new ClassesTab(
                                session, stage.otherThan(session), stage.sides().indexOf(session) > 0),
                        new MethodsTab(session)),
                settings.number("tab", 0),
                chosen -> settings.setNumber("tab", chosen));
    }
}
