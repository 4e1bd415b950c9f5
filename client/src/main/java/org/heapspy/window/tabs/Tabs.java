package org.heapspy.window.tabs;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.ui.FlatEmptyBorder;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The tabs for which the source has data, with the controls of the chosen one beside them. Only that one is refreshed. */
public final class Tabs extends JTabbedPane implements View {
    private static final long serialVersionUID = 1;
    private final transient List<Tab> tabs;
    private final transient List<JPanel> controls = new ArrayList<>();
    private final JPanel trailing = Widgets.panel("insets 0 0 0 8, fill, hidemode 3, gap 0", "[right, grow]", "");
    private final transient Update roomUpdate = Update.onChange(this::room, room -> placeBeside(true));
    private final transient Update controlsUpdate = new Update(this::moveControls);

    @NotAnInput
    private transient List<Tab> shown = List.of();

    @NotAnInput
    private int wanted;

    @NotAnInput
    private boolean arranging;

    private final transient Property<Boolean> beside = new Property<>(false);

    private record Room(Component page, int width) {}

    /** {@code chosen} hears of the user's choices, by position among all the tabs. */
    public Tabs(List<Tab> tabs, int first, IntConsumer chosen) {
        this.tabs = tabs;
        wanted = Math.max(0, Math.min(tabs.size() - 1, first));
        Widgets.withoutPlaybackKeys(Widgets.named("Tabs", this));
        setRequestFocusEnabled(false);
        setTabLayoutPolicy(SCROLL_TAB_LAYOUT);
        setMinimumSize(new Dimension());
        for (Tab tab : tabs) {
            JPanel own = Widgets.panel("insets 0, gap 4, hidemode 3", "", "");
            tab.controls().forEach(own::add);
            controls.add(own);
            trailing.add(own, "cell 0 0");
        }

        addChangeListener(event -> {
            if (!arranging && getSelectedIndex() >= 0) {
                wanted = tabs.indexOf(shown.get(getSelectedIndex()));
                chosen.accept(wanted);
            }
        });
    }

    public List<Tab> all() {
        return tabs;
    }

    public void select(Tab tab) {
        arrange();
        setSelectedIndex(shown.indexOf(tab));
    }

    @Override
    public void refresh() {
        arrange();
        Tab selected = shown.isEmpty() ? null : shown.get(getSelectedIndex());
        for (int tab = 0; tab < tabs.size(); tab++) {
            controls.get(tab).setVisible(tabs.get(tab) == selected);
        }
        if (selected != null && isShowing()) {
            selected.refresh();
            placeControls();
        }
    }

    /** Where they would hide a tab, the controls get a line of their own. They keep it, since moving takes their focus. */
    private void placeControls() {
        int titles = IntStream.range(0, getTabCount())
                .map(tab -> getBoundsAt(tab).width)
                .sum();
        roomUpdate.refresh();
        placeBeside(beside.get() && titles + trailing.getPreferredSize().width <= getWidth());
        controlsUpdate.refresh();
    }

    private Room room() {
        return new Room(getSelectedComponent(), getWidth());
    }

    private void placeBeside(boolean fits) {
        beside.set(fits);
    }

    private void moveControls() {
        var page = (JPanel) Inputs.read(this::getSelectedComponent);
        putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, null);
        trailing.setBorder(beside.get() ? null : new FlatEmptyBorder(2, 0, 2, 0));
        if (beside.get()) {
            putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, trailing);
        } else {
            page.add(trailing, BorderLayout.NORTH);
        }
        revalidate();
        repaint();
    }

    private static JPanel pageOf(Tab tab) {
        var page = new JPanel(new BorderLayout());
        page.add(tab.content());
        return page;
    }

    /** A source with one safepoint is about its tables, which come last. */
    private void arrange() {
        List<Tab> withData = tabs.stream().filter(Tab::hasData).toList();
        if (!withData.equals(shown)) {
            arranging = true;
            shown = withData;
            removeAll();
            shown.forEach(tab -> addTab(tab.title(), pageOf(tab)));
            int fallback = tabs.get(0).hasData() ? 0 : shown.size() - 1;
            setSelectedIndex(shown.contains(tabs.get(wanted)) ? shown.indexOf(tabs.get(wanted)) : fallback);
            arranging = false;
        }
    }
}
