package org.heapspy.window;

import java.util.List;
import org.heapspy.browse.PartNode;
import org.heapspy.observe.Update;
import org.heapspy.session.KeptSource;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.View;
import org.heapspy.window.tabs.AllocationTab;
import org.heapspy.window.tabs.BreakpointsTab;
import org.heapspy.window.tabs.Browser;
import org.heapspy.window.tabs.ChartsTab;
import org.heapspy.window.tabs.ClassesTab;
import org.heapspy.window.tabs.CollectionsTab;
import org.heapspy.window.tabs.ComparisonTab;
import org.heapspy.window.tabs.EventsTab;
import org.heapspy.window.tabs.FindingsTab;
import org.heapspy.window.tabs.HistoryTab;
import org.heapspy.window.tabs.HoldersTab;
import org.heapspy.window.tabs.LeaksTab;
import org.heapspy.window.tabs.LoadersTab;
import org.heapspy.window.tabs.LogTab;
import org.heapspy.window.tabs.MethodsTab;
import org.heapspy.window.tabs.ObjectsTab;
import org.heapspy.window.tabs.QueryTab;
import org.heapspy.window.tabs.SafepointsTab;
import org.heapspy.window.tabs.StallsTab;
import org.heapspy.window.tabs.SurvivalTab;
import org.heapspy.window.tabs.SuspectsTab;
import org.heapspy.window.tabs.TabKind;
import org.heapspy.window.tabs.Tabs;
import org.heapspy.window.tabs.ThreadsTab;
import org.heapspy.window.tabs.TilesTab;
import org.heapspy.window.tabs.WasteTab;
import org.heapspy.window.time.BreakpointActions;

/** Makes the tabs of one session, and turns to the one that has what the user asks to browse. */
final class SessionTabs implements View {
    final Tabs tabs;
    private final Update browsedUpdate;
    private final Update leaksUpdate;

    SessionTabs(
            SessionGroup group,
            Session session,
            SessionLayout layout,
            Settings settings,
            Exports exports,
            BreakpointMaker breakpointMaker,
            BreakpointActions breakpointActions) {
        var safepoints =
                new SafepointsTab(session.runData(), session.cursor(), session.selection(), session.tasks(), exports);
        var browsing = new Browser.Context(
                session.runData(),
                session.objects(),
                session.viewState(),
                session.tasks(),
                exports,
                settings::hidesValues);
        tabs = new Tabs(
                List.of(
                        new HistoryTab(
                                session.runData(),
                                session.cursor(),
                                session.selection(),
                                session.viewState(),
                                session.tasks(),
                                exports),
                        new ChartsTab(
                                session.runData(),
                                session.cursor(),
                                session.selection(),
                                session.viewState(),
                                session.tasks(),
                                exports),
                        new TilesTab(
                                session.source(),
                                session.runData(),
                                session.cursor(),
                                session.selection(),
                                session.viewState(),
                                session.tasks(),
                                exports),
                        safepoints,
                        new CollectionsTab(
                                session.runData(),
                                session.cursor(),
                                session.selection(),
                                session.tasks(),
                                exports,
                                safepoints),
                        new StallsTab(
                                session.runData(), session.cursor(), session.selection(), session.tasks(), exports),
                        new EventsTab(
                                session.source(), session.runData(), session.cursor(), session.eventFilters(), exports),
                        new BreakpointsTab(
                                session.runData(),
                                session.selection(),
                                session.breakpoints(),
                                breakpointMaker,
                                breakpointActions,
                                session.spec().isJvm()),
                        new LeaksTab(session.leaks(), session.viewState()),
                        new LogTab(session.runData(), session.cursor(), session.tasks(), exports),
                        new ObjectsTab(browsing),
                        new HoldersTab(browsing),
                        new ThreadsTab(browsing),
                        new LoadersTab(browsing),
                        new WasteTab(browsing),
                        new QueryTab(
                                browsing,
                                session.cursor(),
                                session.queries(),
                                () -> group.sides().stream()
                                        .map(side -> KeptSource.of(
                                                group.titleOf(side), side.runData(), side.cursor(), side.objects()))
                                        .toList()),
                        new SurvivalTab(session.runData(), session.objects().frozen(), session.tasks(), exports),
                        new ClassesTab(
                                session.source(),
                                browsing,
                                group.otherThan(session).runData(),
                                group.titleOf(group.otherThan(session)),
                                group.sides().indexOf(session) > 0),
                        new FindingsTab(
                                session.runData(),
                                session.findings(),
                                session.leaks(),
                                session.bookmarks(),
                                session.viewState(),
                                exports,
                                this::select),
                        new ComparisonTab(
                                sideOf(group, session),
                                sideOf(group, group.otherThan(session)),
                                group.sides().indexOf(session) > 0,
                                session.cursor(),
                                session.selection(),
                                session.viewState(),
                                session.tasks(),
                                exports),
                        new AllocationTab(session.runData(), session.tasks(), exports),
                        new SuspectsTab(session.runData(), session.tasks(), exports),
                        new MethodsTab(session.runData(), session.tasks(), exports)),
                settings.number("tab", -1),
                layout.tab(),
                chosen -> settings.setNumber("tab", chosen));
        leaksUpdate = Update.onChange(session.leaks()::found, found -> found.ifPresent(any -> select(TabKind.LEAKS)));
        browsedUpdate = Update.onChange(
                session.objects()::timesBrowsed,
                times -> session.objects()
                        .browsed()
                        .ifPresent(node -> select(node instanceof PartNode ? TabKind.HOLDERS : TabKind.OBJECTS)));
    }

    @Override
    public void refresh() {
        browsedUpdate.refresh();
        leaksUpdate.refresh();
        tabs.refresh();
    }

    private void select(TabKind tab) {
        tabs.select(tab);
    }

    private static ComparisonTab.Side sideOf(SessionGroup group, Session side) {
        return new ComparisonTab.Side(group.titleOf(side), side.runData(), side.findings());
    }
}
