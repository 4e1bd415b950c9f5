package org.heapspy.window;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.GridLayout;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.SwingUtilities;
import org.heapspy.model.Run;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.window.classroom.LessonHeading;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.tabs.Tab;
import org.heapspy.window.tabs.Tabs;

/** Lays out a stage: its sides, and around them the toolbar, the inspector and the tabs of the active one. */
final class SessionGroupPanel extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final transient SessionGroup stage;
    private final transient List<SessionPanel> sides;
    private final transient List<JPanel> decks = new ArrayList<>();
    private final Split inspectorSplit;
    private final Split tabsSplit;
    private final transient Watch active = new Watch();
    private final transient Watch selection = new Watch();

    SessionGroupPanel(SessionGroup stage, Function<Session, HeapLayout> arrangements, Settings settings) {
        super(new BorderLayout());
        this.stage = stage;
        sides = stage.sides().stream()
                .map(session -> new SessionPanel(stage, session, arrangements.apply(session), settings))
                .toList();
        var row = new JPanel(new GridLayout(1, 0, UIScale.scale(3), 0));
        Widgets.styled("background: $heapspy.line", row);
        sides.forEach(row::add);
        var upper = new JPanel(new BorderLayout());
        upper.add(row);
        stage.lesson().ifPresent(lesson -> upper.add(new LessonHeading(lesson), BorderLayout.NORTH));

        // A lesson or a pair wants all the room, so its panes are remembered apart, and start hidden.
        boolean plain = stage.lesson().isEmpty() && sides.size() == 1;
        // A snapshot is about its tables, so they get half the room.
        boolean snapshots =
                stage.sides().stream().allMatch(side -> side.run().facts().containsKey(Run.SNAPSHOT));
        boolean heapless =
                stage.sides().stream().allMatch(side -> side.run().spaces().isEmpty());
        JPanel tabs = deck(side -> side.tabs);
        tabsSplit = new Split(
                JSplitPane.VERTICAL_SPLIT,
                upper,
                heapless ? new JPanel() : tabs,
                settings,
                snapshots ? "snapshotTabs" : plain ? "tabs" : "stageTabs",
                snapshots ? 2000 : 170,
                plain || snapshots);
        inspectorSplit = new Split(
                JSplitPane.HORIZONTAL_SPLIT,
                heapless ? tabs : tabsSplit,
                deck(side -> side.inspectorPane),
                settings,
                plain ? "inspector" : "stageInspector",
                300,
                plain);
        if (!heapless) {
            add(deck(side -> side.transport), BorderLayout.NORTH);
        }
        add(inspectorSplit);
        add(deck(side -> side.status), BorderLayout.SOUTH);
    }

    SessionPanel activeSide() {
        return sides.get(stage.sides().indexOf(stage.active()));
    }

    void activateSideUnder(MouseEvent press) {
        Component pressed = SwingUtilities.getDeepestComponentAt(press.getComponent(), press.getX(), press.getY());
        sides.stream().filter(side -> side.isAncestorOf(pressed)).forEach(side -> stage.activate(side.session));
    }

    /** The acts that show and hide the panes. */
    void fillPanes(MenuBuilder menu) {
        Tabs tabs = activeSide().tabs;
        if (sides.size() > 1) {
            menu.add(new UiAction("Other side", () -> stage.activate(stage.otherThan(stage.active()))).key("X"));
        }
        menu.add(
                new UiAction("Inspector", () -> inspectorSplit.setOpen(!inspectorSplit.isOpen()))
                        .key("I")
                        .checked(inspectorSplit::isOpen),
                new UiAction("Tabs", () -> tabsSplit.setOpen(!tabsSplit.isOpen()))
                        .key("T")
                        .checked(tabsSplit::isOpen));
        for (Tab tab : tabs.all()) {
            menu.add(new UiAction(tab.title() + " tab", () -> {
                        tabsSplit.setOpen(true);
                        tabs.select(tab);
                    })
                    .key("menu " + (tabs.all().indexOf(tab) + 1))
                    .when(tab::hasData));
        }
    }

    @Override
    public void refresh() {
        if (active.changed(stage.active())) {
            decks.forEach(deck ->
                    ((CardLayout) deck.getLayout()).show(deck, activeSide().getName()));
        }
        Selection.Tile selected = stage.active().selection().tile();
        if (selection.changed(selected) && selected != null && !inspectorSplit.isOpen()) {
            stage.active().tell("Press I to inspect the selected tile.");
        }
        sides.forEach(SessionPanel::refresh);
        tabsSplit.refresh();
        inspectorSplit.refresh();
    }

    private JPanel deck(Function<SessionPanel, JComponent> part) {
        var deck = new JPanel(new CardLayout());
        sides.forEach(side -> deck.add(part.apply(side), side.getName()));
        decks.add(deck);
        return deck;
    }
}
