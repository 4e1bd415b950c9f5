package org.heapspy.window;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.Widgets;

/** Lists every key, from the menus themselves, and what the mouse does. */
final class KeySheet {
    private static final List<String> MOUSE = List.of(
            "Click",
            "Select a tile",
            "Drag",
            "Mark tiles",
            "Shift+drag",
            "Add marks, or select time",
            "Ctrl+drag",
            "Subtract marks",
            "Ctrl+wheel",
            "Zoom",
            "Drag a header",
            "Resize a space");

    private KeySheet() {}

    static void show(Component parent, List<MenuBuilder> menus) {
        List<List<String>> rows = new ArrayList<>();
        for (MenuBuilder menu : menus) {
            rows.add(List.of(menu.menu().getText()));
            menu.acts().stream()
                    .filter(act -> !act.keyText().isEmpty())
                    .forEach(act -> rows.add(List.of(act.keyText(), act.name())));
        }
        rows.add(List.of("Mouse"));
        IntStream.range(0, MOUSE.size() / 2).forEach(i -> rows.add(MOUSE.subList(2 * i, 2 * i + 2)));
        JPanel sheet = Widgets.named("Keys", Widgets.panel("insets 0, gap 24", "", "[top]"));
        int perColumn = 24;
        for (int from = 0; from < rows.size(); from += perColumn) {
            JPanel column = Widgets.panel("insets 0, gap 10 3, wrap 2", "", "");
            for (List<String> row : rows.subList(from, Math.min(rows.size(), from + perColumn))) {
                if (row.size() == 1) {
                    column.add(Widgets.bold(new JLabel(row.get(0))), "span, gaptop 4");
                } else {
                    column.add(Widgets.styled("foreground: $Component.accentColor", new JLabel(row.get(0))));
                    column.add(new JLabel(row.get(1)));
                }
            }
            sheet.add(column);
        }
        Dialogs.show(parent, "Keys", sheet);
    }
}
