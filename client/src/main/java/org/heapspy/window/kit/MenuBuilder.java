package org.heapspy.window.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JMenu;

/** Fills a menu, and lists its actions so that they can be refreshed and their keys shown. */
public final class MenuBuilder {
    private final JMenu menu;
    private final List<UiAction> actions = new ArrayList<>();

    public MenuBuilder(String name, char mnemonic) {
        menu = Widgets.named(name, new JMenu(name));
        menu.setMnemonic(mnemonic);
    }

    public JMenu menu() {
        return menu;
    }

    public List<UiAction> actions() {
        return actions;
    }

    public MenuBuilder add(UiAction... added) {
        for (UiAction action : added) {
            actions.add(action);
            menu.add(action.menuItem());
        }
        return this;
    }

    public MenuBuilder separator() {
        menu.addSeparator();
        return this;
    }

    public MenuBuilder submenu(String name, Supplier<List<JComponent>> items) {
        menu.add(Widgets.submenu(name, items.get()));
        return this;
    }
}
