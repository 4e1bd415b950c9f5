package org.heapspy.window;

import com.formdev.flatlaf.ui.FlatEmptyBorder;
import com.formdev.flatlaf.util.UIScale;
import java.awt.CardLayout;
import java.awt.Color;
import java.awt.KeyboardFocusManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Counts;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Update;
import org.heapspy.paint.Theme;
import org.heapspy.session.MainPicture;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.text.Printable;
import org.heapspy.window.classroom.CaptionBar;
import org.heapspy.window.classroom.Scoreboard;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.icicle.IciclePanel;
import org.heapspy.window.inspector.Inspector;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.WatchActions;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.objects.ObjectsCanvas;
import org.heapspy.window.tabs.OverviewPanel;
import org.heapspy.window.tabs.ProcessPanel;
import org.heapspy.window.tabs.Tabs;
import org.heapspy.window.time.BookmarkActions;
import org.heapspy.window.time.BreakpointActions;
import org.heapspy.window.time.ConditionDialog;
import org.heapspy.window.time.RunActions;
import org.heapspy.window.time.StripMarks;
import org.heapspy.window.time.TimelinePanel;
import org.heapspy.window.time.Toolbar;

/** All the views of one session. This panel has those that stay in view when two sessions share the window. */
final class SessionPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int LEAST_HEIGHT_FOR_TIMELINE = 330;

    final HeapPanel heap;
    final Tabs tabs;
    final JScrollPane inspectorPane;
    final Toolbar toolbar;
    final StatusBar status;
    final transient RunActions runActions;
    final transient FileActions fileActions;
    final transient ViewActions viewActions;
    final transient BreakpointActions breakpointActions;
    final transient BookmarkActions bookmarkActions;
    final transient SelectionActions selectionActions;
    final transient Navigation navigation;
    final transient Session session;
    final transient Exports exports;

    private final transient List<View> views = new ArrayList<>();
    private final transient List<View> viewsWhenActive;
    private final transient SessionGroup group;
    private final JPanel pictures = new JPanel(new CardLayout());
    private final OverviewPanel overview;
    private final ObjectsCanvas objects;
    private final IciclePanel icicle;
    private final ProcessPanel process;
    private final boolean presenting;
    private final transient Update pictureUpdate = Update.onChange(this::picture, this::showPicture);
    private final TimelinePanel timeline;
    private final JLabel title = Widgets.bold(Widgets.label("Side title"));
    private final transient Update borderUpdate = new Update(this::showBorders);

    SessionPanel(
            SessionGroup group,
            Session session,
            SessionLayout layout,
            Settings settings,
            boolean presenting,
            BooleanSupplier openNextLesson) {
        super(new MigLayout("insets 0, fill, gap 0, flowy, hidemode 3", "[fill, 0:0:, grow]"));
        this.group = group;
        this.presenting = presenting;
        this.session = session;
        Widgets.named(group.sides().indexOf(session) == 0 ? "First side" : "Second side", this);
        exports = new Exports(
                session.source(),
                session.runData(),
                session.selection(),
                session.viewState(),
                session.tasks(),
                session.notices());
        var breakpointMaker = new BreakpointMaker(
                session.runData(), session.cursor(), session.selection(), session.viewState(), session.breakpoints());
        runActions = new RunActions(
                session.source(),
                session.runData(),
                session.cursor(),
                session.notices(),
                group.playback(),
                group::setStepSize,
                openNextLesson);
        var conditions = new ConditionDialog(
                this,
                session.runData(),
                session.cursor(),
                session.viewState(),
                session.breakpoints(),
                session.notices());
        var watches = new WatchActions(session.runData(), session.objects(), session.breakpoints());
        breakpointActions =
                new BreakpointActions(session.selection(), session.breakpoints(), breakpointMaker, watches, conditions);
        bookmarkActions = new BookmarkActions(this, session.cursor(), session.bookmarks());
        heap = new HeapPanel(
                session.source(),
                session.runData(),
                session.cursor(),
                session.selection(),
                session.viewState(),
                session.breakpoints(),
                breakpointMaker,
                layout.heap(),
                session.objects(),
                session.tasks());
        objects = new ObjectsCanvas(
                session.runData(),
                session.cursor(),
                group.otherThan(session).cursor(),
                session.objects(),
                session.viewState(),
                session.tasks(),
                presenting);
        overview = new OverviewPanel(
                session.runData(),
                session.cursor(),
                session.selection(),
                session.viewState(),
                session.tasks(),
                group.otherThan(session).runData(),
                group.otherThan(session).cursor());
        icicle = new IciclePanel(
                session.runData(),
                session.objects(),
                session.viewState(),
                session.tasks(),
                group.sides().stream().map(side -> side.objects().work()).toList());
        process = new ProcessPanel(
                session.runData(),
                session.processOwners(),
                session.cursor(),
                session.selection(),
                session.viewState(),
                session.tasks());
        Stream.of(Widgets.scrolling(heap), overview, objects, icicle, process).forEach(pictures::add);
        fileActions = new FileActions(
                session.source(),
                session.cursor(),
                session.selection(),
                session.objects(),
                session.viewState(),
                session.saver(),
                session.tasks(),
                exports,
                icicle::blocks,
                this);
        viewActions = new ViewActions(
                session.cursor(),
                session.selection(),
                session.viewState(),
                layout.heap(),
                settings,
                heap,
                icicle,
                session.runData(),
                session.objects());
        selectionActions = new SelectionActions(
                session.cursor(),
                session.selection(),
                session.notices(),
                exports,
                heap,
                session.objects(),
                objects,
                session.viewState(),
                this::focusPicture);
        var sessionTabs =
                new SessionTabs(group, session, layout, settings, exports, breakpointMaker, breakpointActions);
        tabs = sessionTabs.tabs;
        navigation = new Navigation(
                session.runData(),
                session.cursor(),
                session.selection(),
                session.objects(),
                session.viewState(),
                tabs,
                layout.tab());
        toolbar = new Toolbar(
                session.source(),
                session.runData(),
                session.cursor(),
                group.playback(),
                group::setStepSize,
                runActions,
                List.of(navigation.back.button(), navigation.forward.button()),
                Stream.concat(viewActions.tools().stream(), Stream.of(fileActions.recordButton))
                        .toList());
        status = new StatusBar(
                session.source(),
                session.runData(),
                session.objects().work(),
                session.tasks(),
                session.notices(),
                fileActions.warnings,
                fileActions.cancelWork);

        var inspector = new Inspector(
                session.runData(),
                session.cursor(),
                session.selection(),
                session.objects(),
                session.viewState(),
                session.findings(),
                watches,
                session.tasks(),
                settings::hidesValues);
        inspectorPane = Widgets.scrolling(inspector);
        viewsWhenActive = List.of(toolbar, inspector, sessionTabs, navigation, status, fileActions, viewActions);

        if (group.sides().size() > 1) {
            title.setFont(
                    presenting ? title.getFont().deriveFont(0.65f * CaptionBar.presentingPoints()) : title.getFont());
            add(title);
        }
        if (session.spec().isJvm()) {
            addView(new JvmBar(
                    session.source(),
                    session.runData(),
                    session.cursor(),
                    session.viewState(),
                    session.breakpoints(),
                    session.objects().frozen(),
                    session.leaks()));
        }
        if (session.runData().run().traits().tiles() == RunTraits.TileMeaning.PROPORTIONAL) {
            addView(new NoteBar(session.runData().run(), session.viewState(), exports));
        }
        if (session.runData().isSimulated()) {
            addView(new CaptionBar(
                    session.cursor(),
                    session.viewState(),
                    group.sides().size() > 1 && !session.spec().isScripted() ? 3 : 2,
                    presenting));
        } else {
            addView(new DefectBar(session.runData(), session.viewState(), session.defects(), watches));
        }
        add(pictures, "grow, push, height 0:0:");
        timeline = new TimelinePanel(
                session.runData(),
                group.otherThan(session).runData(),
                session.cursor(),
                session.selection(),
                session.viewState(),
                new StripMarks(session.runData(), session.findings(), session.bookmarks()),
                session.tasks(),
                overview::timeExtent);
        addView(timeline);
        if (group.hasScoreboard() && !presenting && !session.spec().isScripted()) {
            addView(new Scoreboard(
                    session.cursor(),
                    session.viewState(),
                    group.otherThan(session).cursor()));
        }
    }

    @Override
    public void refresh() {
        boolean active = group.active() == session;
        // The heap is the last thing to give up its room.
        timeline.setVisible(!presenting
                && session.runData().spansTime()
                && (getHeight() == 0
                        || getHeight()
                                >= UIScale.scale(
                                        session.runData().isSimulated()
                                                ? LEAST_HEIGHT_FOR_TIMELINE
                                                : LEAST_HEIGHT_FOR_TIMELINE / 2)));
        title.setText(Printable.line(group.headingOf(session))
                + session.cursor()
                        .frame()
                        .map(shown -> " · #" + shown.safepoint().index())
                        .orElse("")
                + (session.source().warnings().isEmpty()
                        ? ""
                        : " · " + Counts.text(session.source().warnings().size(), "warning")));
        pictureUpdate.refresh();
        ((View) pictureView()).refresh();
        views.forEach(View::refresh);
        if (active) {
            viewsWhenActive.forEach(View::refresh);
        }
        borderUpdate.refresh();
    }

    void fillRunMenu(MenuBuilder menu) {
        runActions.fill(menu);
        if (session.spec().isJvm()) {
            JvmBar.fill(menu, session.leaks());
            process.fill(menu);
        }
    }

    /** Gives the keys to the main picture. */
    void focusPicture() {
        pictureView().requestFocusInWindow();
    }

    private JComponent pictureView() {
        return switch (picture()) {
            case TILES -> heap;
            case CHART -> overview;
            case PROCESS -> process;
            case HOLDERS, ALLOCATIONS -> icicle;
            case OBJECTS, GRAPH -> objects;
        };
    }

    private MainPicture picture() {
        return session.viewState().picture();
    }

    private void showPicture(MainPicture picture) {
        boolean hadFocus = pictures.isAncestorOf(
                KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner());
        Stream.of(pictures.getComponents())
                .forEach(card -> card.setVisible(SwingUtilities.isDescendingFrom(pictureView(), card)));
        pictures.validate();
        if (hadFocus) {
            focusPicture();
        }
    }

    private void showBorders() {
        boolean past = Inputs.read(session.cursor()::isInPast);
        boolean active = group.active() == session;
        Theme theme = session.viewState().theme();
        pictures.setBorder(
                BorderFactory.createLineBorder(new Color(past ? theme.caution : theme.canvas), UIScale.scale(2)));
        title.setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createMatteBorder(
                        0, 0, UIScale.scale(2), 0, new Color(active ? theme.accent : theme.line)),
                new FlatEmptyBorder(4, 12, 3, 12)));
    }

    private <V extends JComponent & View> void addView(V view) {
        add(view, "hmin pref");
        views.add(view);
    }
}
