package org.heapspy.window;

import java.awt.Component;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.Widgets;

/** Lists every key, from the menus themselves, and what the mouse does. */
final class KeySheet {
    private static final int COLUMNS = 3;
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
        List<List<List<String>>> groups = new ArrayList<>();
        for (MenuBuilder menu : menus) {
            groups.add(group(
                    menu.menu().getText(),
                    menu.actions().stream()
                            .filter(action -> !action.keyText().isEmpty())
                            .map(action -> List.of(action.keyText(), action.name()))));
        }
        groups.add(group("Mouse", IntStream.range(0, MOUSE.size() / 2).mapToObj(i -> MOUSE.subList(2 * i, 2 * i + 2))));

        // Each group stays whole, and the longest go first into the shortest column.
        List<List<List<String>>> columns = Stream.<List<List<String>>>generate(ArrayList::new)
                .limit(COLUMNS)
                .toList();
        groups.sort(Comparator.comparingInt(group -> -group.size()));
        groups.forEach(group ->
                Collections.min(columns, Comparator.comparingInt(List::size)).addAll(group));

        JPanel sheet = Widgets.named("Keys", Widgets.panel("insets 0, gap 24", "", "[top]"));
        columns.forEach(rows -> sheet.add(column(rows)));
        Dialogs.show(parent, "Keys", sheet);
    }

    private static List<List<String>> group(String heading, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(List.of(heading)), rows).toList();
    }

    private static JPanel column(List<List<String>> rows) {
        JPanel column = Widgets.panel("insets 0, gap 10 2, wrap 2", "", "");
        for (List<String> row : rows) {
            if (row.size() == 1) {
                column.add(Widgets.bold(new JLabel(row.get(0))), "span, gaptop 4");
            } else {
                column.add(Widgets.styled("foreground: $Component.accentColor", new JLabel(row.get(0))));
                column.add(new JLabel(row.get(1)));
            }
        }
        return column;
    }
}
