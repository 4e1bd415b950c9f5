package org.heapspy.window;

import java.util.List;
import java.util.stream.Stream;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JMenuBar;
import javax.swing.SwingConstants;
import org.heapspy.paint.Theme;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The window's menus, for what is open at one moment. */
final class Menus {
    private static final float ZOOM_STEP = 0.25f;

    /** Changes the theme and the scale of the whole window. */
    interface StyleSetter {
        void setStyle(Theme theme, float zoom);
    }

    record WindowActions(Runnable newScenario, Runnable togglePresenting, Runnable quit) {}

    private final List<MenuBuilder> menus;

    Menus(
            JFrame frame,
            OpenActions opening,
            @Nullable SessionGroupPanel groupPanel,
            Settings settings,
            StyleSetter styleSetter,
            WindowActions window) {
        var file = new MenuBuilder("File", 'F');
        var view = new MenuBuilder("View", 'V');
        var select = new MenuBuilder("Select", 'S');
        var run = new MenuBuilder("Run", 'R');
        opening.fill(file, new UiAction("Write a scenario", window.newScenario()).key("menu E"));
        if (groupPanel != null) {
            SessionPanel side = groupPanel.activeSide();
            side.fileActions.fill(file, groupPanel.saveReport(), groupPanel.handouts());
            view.add(side.navigation.back, side.navigation.forward).separator();
            side.viewActions.fill(view);
            groupPanel.fillPanes(view);
            view.separator();
            side.selectionActions.fill(select);
            side.bookmarkActions.fill(select.separator());
            side.fillRunMenu(run);
            side.breakpointActions.fill(run.separator());
            groupPanel.fillComparing(run);
        }
        opening.fillClosing(file.separator());
        file.add(new UiAction("Quit", window.quit()).key("menu Q"));
        view.add(new UiAction("Present, or stop presenting", window.togglePresenting()).key("F11"));
        fillStyle(view, settings, styleSetter);
        menus = Stream.of(file, view, select, run, help(frame, groupPanel))
                .filter(menu -> !menu.actions().isEmpty())
                .toList();
    }

    JMenuBar bar() {
        var bar = new JMenuBar();
        menus.forEach(menu -> bar.add(menu.menu()));
        return bar;
    }

    void refresh() {
        menus.forEach(menu -> menu.actions().forEach(UiAction::refresh));
    }

    private static void fillStyle(MenuBuilder view, Settings settings, StyleSetter window) {
        view.add(
                new UiAction(
                                "Light or dark theme",
                                () -> window.setStyle(
                                        settings.theme() == Theme.DARK ? Theme.LIGHT : Theme.DARK, settings.zoom()))
                        .key("menu T"),
                new UiAction("Larger window text", () -> window.setStyle(settings.theme(), settings.zoom() + ZOOM_STEP))
                        .key("menu EQUALS"),
                new UiAction(
                                "Smaller window text",
                                () -> window.setStyle(settings.theme(), settings.zoom() - ZOOM_STEP))
                        .key("menu MINUS"),
                new UiAction("Normal window text", () -> window.setStyle(settings.theme(), 1)).key("menu 0"));
    }

    private List<CommandPalette.Command> commands(@Nullable SessionGroupPanel groupPanel) {
        refresh();
        return Stream.concat(
                        CommandPalette.in(
                                "", menus.stream().map(MenuBuilder::menu).toList()),
                        Stream.ofNullable(groupPanel)
                                .map(SessionGroupPanel::activeSide)
                                .flatMap(side -> Stream.concat(
                                        side.viewActions.streams().stream()
                                                .map(action -> new CommandPalette.Command("Stream", action)),
                                        CommandPalette.in("This tab", side.tabs.menuItems()))))
                .toList();
    }

    private MenuBuilder help(JFrame frame, @Nullable SessionGroupPanel groupPanel) {
        var about = new JLabel(
                "heapspy " + WindowOptions.version() + ", under the Apache License 2.0",
                Widgets.icon("heapspy"),
                SwingConstants.LEADING);
        return new MenuBuilder("Help", 'H')
                .add(
                        new UiAction("Find a command…", () -> CommandPalette.show(frame, commands(groupPanel)))
                                .key("menu P"),
                        new UiAction("Keys", () -> KeySheet.show(frame, menus)).key("typed ?"),
                        new UiAction("About heapspy", () -> Dialogs.show(frame, "About heapspy", about)));
    }
}
