package org.heapspy.window;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.GridLayout;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.SwingUtilities;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Update;
import org.heapspy.open.OpenRequest;
import org.heapspy.picture.HtmlReport;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.session.SourceState;
import org.heapspy.source.Warning;
import org.heapspy.window.classroom.LessonHeading;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.tabs.Tab;
import org.heapspy.window.tabs.Tabs;

/** Lays out one session or two, and around them the toolbar, the inspector and the tabs of the active one. */
final class SessionGroupPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient SessionGroup group;
    private final transient List<SessionPanel> sides;
    private final transient List<JPanel> cardPanels = new ArrayList<>();
    private final transient Settings settings;
    private final Split inspectorSplit;
    private final Split tabsSplit;
    private final transient Update activeUpdate = Update.of(this::activeSide, this::showSide);
    private final transient Update selectionUpdate = Update.onChange(this::selectedTile, this::hintAtInspector);

    /** How the panes start out. Each has its own keys in the settings. */
    @SuppressWarnings("ImmutableEnumChecker") // A Pane is a record of a string and primitives.
    private enum Panes {
        SINGLE(new Split.Pane("tabs", 178, true), new Split.Pane("inspector", 300, true)),
        /** A lesson or a pair wants all the room. */
        LESSON_OR_PAIR(new Split.Pane("stageTabs", 170, false), new Split.Pane("stageInspector", 300, false)),
        COMPARISON(new Split.Pane("comparisonTabs", 260, true), LESSON_OR_PAIR.inspector),
        /** The browser gets most of the room, and the inspector the whole height. */
        DUMP(new Split.Pane("browserTabs", 2000, true, 0.62), new Split.Pane("browserInspector", 320, true)),
        DUMP_PAIR(new Split.Pane("browserPairTabs", 2000, true, 0.58), LESSON_OR_PAIR.inspector),
        /** A snapshot is about its tables, so they get half the room. */
        SNAPSHOT(new Split.Pane("snapshotTabs", 2000, true), SINGLE.inspector),
        SNAPSHOT_PAIR(SNAPSHOT.tabs, LESSON_OR_PAIR.inspector);

        private final Split.Pane tabs;
        private final Split.Pane inspector;

        Panes(Split.Pane tabs, Split.Pane inspector) {
            this.tabs = tabs;
            this.inspector = inspector;
        }
    }

    SessionGroupPanel(
            SessionGroup group,
            Function<Session, SessionLayout> layouts,
            Settings settings,
            boolean presenting,
            Consumer<OpenRequest> open) {
        super(new BorderLayout());
        this.group = group;
        this.settings = settings;
        sides = group.sides().stream()
                .map(session -> new SessionPanel(
                        group,
                        session,
                        layouts.apply(session),
                        settings,
                        presenting,
                        () -> openNextLesson(group, open)))
                .toList();
        var row = new JPanel(new GridLayout(1, 0, UIScale.scale(3), 0));
        Widgets.styled("background: $heapspy.line", row);
        sides.forEach(row::add);
        var upper = new JPanel(new BorderLayout());
        upper.add(row);
        group.lesson()
                .filter(lesson -> !presenting)
                .ifPresent(
                        lesson -> upper.add(new LessonHeading(lesson, open, sides.get(0).exports), BorderLayout.NORTH));

        Panes panes = panesFor(group);
        boolean noSpaces = group.sides().stream()
                .allMatch(side -> side.runData().run().spaces().isEmpty());
        JPanel tabs = cardPanel(side -> side.tabs);
        JPanel inspector = cardPanel(side -> side.inspectorPane);
        boolean isInspectorTall = noSpaces || panes == Panes.DUMP || panes == Panes.DUMP_PAIR;
        if (isInspectorTall) {
            tabsSplit =
                    new Split(JSplitPane.VERTICAL_SPLIT, upper, noSpaces ? new JPanel() : tabs, settings, panes.tabs);
            inspectorSplit = new Split(
                    JSplitPane.HORIZONTAL_SPLIT, noSpaces ? tabs : tabsSplit, inspector, settings, panes.inspector);
        } else {
            inspectorSplit = new Split(JSplitPane.HORIZONTAL_SPLIT, upper, inspector, settings, panes.inspector);
            tabsSplit = new Split(JSplitPane.VERTICAL_SPLIT, inspectorSplit, tabs, settings, panes.tabs);
        }
        if (presenting) {
            add(upper);
            return;
        } else if (!noSpaces) {
            add(cardPanel(side -> side.toolbar), BorderLayout.NORTH);
        }
        add(isInspectorTall ? inspectorSplit : tabsSplit);
        add(cardPanel(side -> side.status), BorderLayout.SOUTH);
    }

    SessionPanel activeSide() {
        return sides.get(group.sides().indexOf(group.active()));
    }

    void activateSideUnder(MouseEvent press) {
        Component pressed = SwingUtilities.getDeepestComponentAt(press.getComponent(), press.getX(), press.getY());
        sides.stream().filter(side -> side.isAncestorOf(pressed)).forEach(side -> group.activate(side.session));
    }

    /** On both runs, if there are two. */
    UiAction saveReport() {
        return new UiAction("Save a report as HTML…", () -> {
            List<HtmlReport.Subject> runs = group.sides().stream()
                    .map(side -> new HtmlReport.Subject(
                            group.titleOf(side), side.runData().analysed(), warningsOf(side.source())))
                    .toList();
            activeSide().exports.saveText(this, "report.html", (out, progress) -> {
                out.write(HtmlReport.of(runs, false));
                out.flush();
            });
        });
    }

    HandoutActions handouts() {
        return new HandoutActions(group, activeSide().exports, settings, this);
    }

    /** Opens the next lesson if this one is at its end and has a successor, and tells whether it did. */
    private static boolean openNextLesson(SessionGroup group, Consumer<OpenRequest> open) {
        Optional<OpenRequest> next = group.lesson()
                .filter(lesson ->
                        group.sides().stream().allMatch(side -> side.cursor().isAtEndOfRun()))
                .flatMap(OpenRequest::lessonAfter);
        next.ifPresent(open);
        return next.isPresent();
    }

    private static List<Warning> warningsOf(SourceState source) {
        return Stream.concat(
                        source.warnings().stream(),
                        Stream.of(Warning.of(Warning.Kind.SAVED_WHILE_READING))
                                .filter(partial -> source.isReadingFile()))
                .toList();
    }

    void fillComparing(MenuBuilder menu) {
        if (sides.size() > 1) {
            menu.separator().add(new UiAction("First difference", group::goToFirstDifference).key("menu shift D"));
        }
    }

    /** The actions that show and hide the panes. */
    void fillPanes(MenuBuilder menu) {
        Tabs tabs = activeSide().tabs;
        if (sides.size() > 1) {
            menu.add(new UiAction("Other side", () -> group.activate(group.otherThan(group.active()))).key("X"));
        }
        menu.add(
                new UiAction("Inspector", () -> inspectorSplit.setOpen(!inspectorSplit.isOpen()))
                        .key("I")
                        .checked(inspectorSplit::isOpen),
                new UiAction("Tabs", () -> tabsSplit.setOpen(!tabsSplit.isOpen()))
                        .key("T")
                        .checked(tabsSplit::isOpen));
        Set<Integer> keyed = new HashSet<>();
        for (Tab tab : tabs.all()) {
            int number = tab.kind().number();
            List<Tab> alike = tabs.all().stream()
                    .filter(each -> each.kind().number() == number)
                    .toList();
            if (keyed.add(number)) {
                var show = new UiAction(
                                alike.stream().map(each -> each.kind().title()).collect(Collectors.joining(" or "))
                                        + " tab",
                                () -> {
                                    tabsSplit.setOpen(true);
                                    alike.stream()
                                            .filter(Tab::hasData)
                                            .findFirst()
                                            .map(Tab::kind)
                                            .ifPresent(tabs::select);
                                })
                        .when(() -> alike.stream().anyMatch(Tab::hasData));
                menu.add(number < 9 ? show.key("menu " + (number + 1)) : show);
            }
        }
    }

    @Override
    public void refresh() {
        activeUpdate.refresh();
        selectionUpdate.refresh();
        if (sides.size() > 1) {
            HeapPanel.shareScale(sides.get(0).heap, sides.get(1).heap);
        }
        sides.forEach(SessionPanel::refresh);
        tabsSplit.refresh();
        inspectorSplit.refresh();
    }

    private static Panes panesFor(SessionGroup group) {
        boolean single = group.lesson().isEmpty()
                && !group.active().spec().isScripted()
                && group.sides().size() == 1;
        if (group.sides().stream().allMatch(side -> side.runData().isSnapshot())) {
            if (group.active().runData().run().traits().tiles() == RunTraits.TileMeaning.MAP) {
                return single ? Panes.DUMP : Panes.DUMP_PAIR;
            }
            return single ? Panes.SNAPSHOT : Panes.SNAPSHOT_PAIR;
        }
        if (!single && group.sides().stream().noneMatch(side -> side.runData().isSimulated())) {
            return Panes.COMPARISON;
        }
        return single ? Panes.SINGLE : Panes.LESSON_OR_PAIR;
    }

    private void showSide(SessionPanel side) {
        cardPanels.forEach(cardPanel -> ((CardLayout) cardPanel.getLayout()).show(cardPanel, side.getName()));
    }

    private Optional<Selection.Tile> selectedTile() {
        return Optional.ofNullable(group.active().selection().tile());
    }

    private void hintAtInspector(Optional<Selection.Tile> selected) {
        if (selected.isPresent()
                && !inspectorSplit.isOpen()
                && group.active().notices().latest().isEmpty()) {
            group.active().notices().show("Press I to inspect the selected tile.");
        }
    }

    private JPanel cardPanel(Function<SessionPanel, JComponent> part) {
        var cardPanel = new JPanel(new CardLayout());
        sides.forEach(side -> cardPanel.add(part.apply(side), side.getName()));
        cardPanels.add(cardPanel);
        return cardPanel;
    }
}
