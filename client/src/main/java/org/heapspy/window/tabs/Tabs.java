package org.heapspy.window.tabs;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The tabbed pane. It shows the tabs that have data, and the selected tab's controls and menu. Only the selected tab is refreshed. */
public final class Tabs extends JTabbedPane implements View {
    private static final long serialVersionUID = 1;

    /** With more tabs than this, the seldom used ones move to the "More tabs" menu. A running JVM can have about 17. */
    private static final int MOST_TABS = 11;

    private final transient List<Tab> tabs;
    private final AbstractButton more = Widgets.menuButton("More tabs", null, this::foldedItems);
    private final transient List<JPanel> controls = new ArrayList<>();
    private final transient List<JPanel> pages = new ArrayList<>();

    @NotAnInput
    private transient List<Tab> shown = List.of();

    @NotAnInput
    private transient List<Tab> urgentTabs = List.of();

    @NotAnInput
    private int usualNumber;

    private final transient Property<Optional<TabKind>> picked;

    @NotAnInput
    private boolean arranging;

    /**
     * Creates the pane.
     *
     * @param usual the {@link TabKind#number} of the default tab
     * @param picked the tab that the user has chosen for this source, which takes priority
     * @param chosen receives the number of each tab that the user chooses
     */
    public Tabs(List<Tab> tabs, int usual, Property<Optional<TabKind>> picked, IntConsumer chosen) {
        this.picked = picked;
        this.tabs = tabs.stream().sorted(Comparator.comparing(Tab::kind)).toList();
        usualNumber = usual;
        Widgets.withoutPlaybackKeys(Widgets.named("Tabs", this));
        setRequestFocusEnabled(false);
        setTabLayoutPolicy(SCROLL_TAB_LAYOUT);
        setMinimumSize(new Dimension());
        JPanel trailing = Widgets.panel("insets 0 8 0 6, fill, hidemode 3, gap 2", "[][right, grow][]", "");
        more.setText("More tabs ▾");
        trailing.add(more, "cell 0 0");
        for (int tab = 0; tab < tabs.size(); tab++) {
            JPanel own = Widgets.panel("insets 0, gap 4, hidemode 3", "", "");
            pages.add(Widgets.onCanvas(new JPanel(new BorderLayout())));

            controls.add(own);
            trailing.add(own, "cell 1 0");
        }
        trailing.add(Widgets.menuButton("More for this tab", "more", this::menuItems), "cell 2 0");
        putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, trailing);
        addChangeListener(event -> {
            if (!arranging) {
                selected().ifPresent(tab -> {
                    picked.set(Optional.of(tab.kind()));
                    usualNumber = tab.kind().number();
                    chosen.accept(usualNumber);
                });
            }
        });
    }

    public List<Tab> all() {
        return tabs;
    }

    /** The menu items of the selected tab. */
    public List<JComponent> menuItems() {
        return selected().map(Tab::menuItems).orElse(List.of());
    }

    /** Does nothing if the tab has no data. */
    public void select(TabKind wantedKind) {
        arrange(Optional.of(wantedKind));
        indexWhere(kind -> kind == wantedKind).ifPresent(this::setSelectedIndex);
    }

    public Optional<TabKind> selectedKind() {
        return selected().map(Tab::kind);
    }

    @Override
    public void refresh() {
        arrange(Optional.empty());
        Tab selected = selected().orElse(null);
        for (int tab = 0; tab < tabs.size(); tab++) {
            controls.get(tab).setVisible(tabs.get(tab) == selected);
        }
        if (selected != null && isShowing()) {
            fillOnce(tabs.indexOf(selected));

            selected.refresh();
        }
    }

    private void fillOnce(int tab) {
        if (pages.get(tab).getComponentCount() == 0) {
            pages.get(tab).add(tabs.get(tab).content());
            tabs.get(tab).controls().forEach(controls.get(tab)::add);
            revalidate();
            validate();
        }
    }

    private Optional<Tab> selected() {
        return getSelectedIndex() < 0 ? Optional.empty() : Optional.of(shown.get(getSelectedIndex()));
    }

    private List<JComponent> foldedItems() {
        return tabs.stream()
                .filter(tab -> tab.hasData() && !shown.contains(tab))
                .<JComponent>map(tab -> new UiAction(tab.kind().title(), () -> select(tab.kind())).menuItem())
                .toList();
    }

    private void arrange(Optional<TabKind> asked) {
        List<Tab> withData = tabs.stream().filter(Tab::hasData).toList();
        List<TabKind> kept = Stream.of(asked, selectedKind(), picked.get())
                .flatMap(Optional::stream)
                .toList();
        List<Tab> unfolded = withData.stream()
                .filter(tab -> withData.size() <= MOST_TABS
                        || !tab.kind().isSeldomUsed()
                        || kept.contains(tab.kind())
                        || tab.opensFirst())
                .toList();
        more.setVisible(unfolded.size() < withData.size());
        List<Tab> urgent = unfolded.stream().filter(Tab::opensFirst).toList();
        if (!unfolded.equals(shown) || !urgent.equals(urgentTabs)) {
            urgentTabs = urgent;
            arranging = true;
            showOnly(unfolded);
            setSelectedIndex(picked.get()
                    .flatMap(chosen -> indexWhere(kind -> kind == chosen)
                            .or(() -> indexWhere(kind -> kind.number() == chosen.number())))
                    .or(() -> IntStream.range(0, shown.size())
                            .filter(at -> shown.get(at).opensFirst())
                            .boxed()
                            .findFirst())
                    .or(() -> indexWhere(kind -> kind.number() == usualNumber && kind != TabKind.QUERY))
                    .or(() -> indexWhere(kind -> kind == TabKind.HISTORY))
                    .or(() -> indexWhere(kind -> kind == TabKind.COLLECTIONS))
                    .or(() -> indexWhere(
                            kind -> kind.compareTo(TabKind.CHARTS) >= 0 && kind.compareTo(TabKind.TILES) < 0))
                    // A snapshot opens on the last tab before Query, which is one of its tables.
                    .orElse(Math.max(shown.size() - 2, Math.min(0, shown.size() - 1))));
            arranging = false;
        }
    }

    /** Leaves the remaining tabs in place, since removing and adding a tab would take the keyboard focus from it. */
    private void showOnly(List<Tab> unfolded) {
        shown.stream().filter(tab -> !unfolded.contains(tab)).forEach(tab -> remove(pages.get(tabs.indexOf(tab))));
        unfolded.stream()
                .filter(tab -> !shown.contains(tab))
                .forEach(tab ->
                        insertTab(tab.kind().title(), null, pages.get(tabs.indexOf(tab)), null, unfolded.indexOf(tab)));
        shown = unfolded;
    }

    private Optional<Integer> indexWhere(Predicate<TabKind> test) {
        return IntStream.range(0, shown.size())
                .filter(at -> test.test(shown.get(at).kind()))
                .boxed()
                .findFirst();
    }
}
