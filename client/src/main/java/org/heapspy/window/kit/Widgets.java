package org.heapspy.window.kit;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.extras.FlatSVGIcon;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Point;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.SwingConstants;
import javax.swing.ToolTipManager;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.DefaultCaret;
import javax.swing.text.JTextComponent;
import net.miginfocom.swing.MigLayout;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Factories and styles for standard Swing components. */
public final class Widgets {
    private static final List<String> PLAYBACK_KEYS = List.of(
            "LEFT",
            "RIGHT",
            "HOME",
            "END",
            "SPACE",
            "ESCAPE",
            "F8",
            "PAGE_UP",
            "PAGE_DOWN",
            "shift LEFT",
            "shift RIGHT",
            "shift UP",
            "shift DOWN");

    private Widgets() {}

    public static FlatSVGIcon icon(String name) {
        return new FlatSVGIcon("org/heapspy/icons/" + name + ".svg", Widgets.class.getClassLoader());
    }

    /** Names a component for screen readers and for tests. */
    public static <C extends JComponent> C named(String name, C component) {
        component.setName(name);
        component.getAccessibleContext().setAccessibleName(name);
        return component;
    }

    /** A label that can shrink to an ellipsis, and then shows its full text as a tooltip. Screen readers get the text, not the name. */
    public static JLabel label(String name) {
        var label = new JLabel() {
            private static final long serialVersionUID = 1;

            @Override
            public @Nullable String getToolTipText() {
                return getPreferredSize().width > getWidth() && !getText().isEmpty()
                        ? getText()
                        : super.getToolTipText();
            }
        };
        ToolTipManager.sharedInstance().registerComponent(label);
        label.setName(name);
        label.setMinimumSize(new Dimension());
        return label;
    }

    public static JLabel label(String name, String text) {
        JLabel label = label(name);
        label.setText(text);
        return label;
    }

    /** A label in small, muted text. */
    public static JLabel note(String name) {
        return styled("font: $medium.font; foreground: $heapspy.quiet", label(name));
    }

    /** A row of toggle buttons, of which one is pressed. Disabled buttons are hidden. */
    public static JComponent segments(List<UiAction> actions) {
        JPanel row = panel("insets 0 8 0 4, gap 1, hidemode 3", "", "");
        for (UiAction action : actions) {
            AbstractButton button = styled("buttonType: toolBarButton; toolbar.margin: 3,9,3,9", action.button());
            button.setName("Show " + action.name());
            button.addPropertyChangeListener("enabled", change -> button.setVisible(button.isEnabled()));
            row.add(button);
        }
        return row;
    }

    public static <C extends JComponent> C styled(String style, C component) {
        component.putClientProperty(FlatClientProperties.STYLE, style);
        return component;
    }

    public static <C extends JComponent> C quiet(C component) {
        return styled("foreground: $heapspy.quiet", component);
    }

    public static <C extends JComponent> C bold(C component) {
        return styled("font: bold", component);
    }

    public static <C extends JComponent> C onCanvas(C component) {
        return styled("background: $heapspy.canvas", component);
    }

    /** Text that wraps. */
    public static JTextArea paragraph(String text) {
        var area = new JTextArea() {
            private static final long serialVersionUID = 1;

            @Override
            public void updateUI() {
                setUI(new NameWrappingUI());
            }

            /** The height depends on the width, which is set only after the parent has asked for the height. */
            @Override
            public void setBounds(int x, int y, int width, int height) {
                if (width != getWidth()) {
                    EventQueue.invokeLater(this::revalidate);
                }
                super.setBounds(x, y, width, height);
            }
        };
        // Otherwise each change of text would scroll this paragraph into view.
        ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        area.setText(text);
        area.setEditable(false);
        area.setFocusable(false);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        area.setOpaque(false);
        area.setBorder(BorderFactory.createEmptyBorder());
        area.setMinimumSize(new Dimension());
        return area;
    }

    /** Does nothing if the text is unchanged, to avoid a new layout. */
    public static void setText(JTextArea area, String text) {
        if (!area.getText().equals(text)) {
            area.setText(text);
        }
    }

    /** Lets mouse events through to the text area's parent. */
    public static JTextArea ignoringMouse(JTextArea area) {
        Arrays.stream(area.getMouseListeners()).forEach(area::removeMouseListener);
        Arrays.stream(area.getMouseMotionListeners()).forEach(area::removeMouseMotionListener);
        area.setAutoscrolls(false);
        area.setDropTarget(null);
        area.setCursor(null);
        return area;
    }

    public static AbstractButton link(UiAction action) {
        AbstractButton link =
                styled("buttonType: borderless; foreground: $Component.accentColor; margin: 3,2,3,2", action.button());
        link.setHorizontalAlignment(SwingConstants.LEADING);
        link.setToolTipText(Printable.line(action.name()));
        return link;
    }

    /** A link with no vertical margin, for lists. */
    public static AbstractButton smallLink(UiAction action) {
        return styled(
                "buttonType: borderless; foreground: $Component.accentColor; margin: 0,2,0,2; minimumHeight: 0",
                link(action));
    }

    public static void onEdit(JTextComponent field, Runnable edited) {
        field.getDocument().addDocumentListener(new DocumentListener() {
            @Override
            public void insertUpdate(DocumentEvent event) {
                edited.run();
            }

            @Override
            public void removeUpdate(DocumentEvent event) {
                edited.run();
            }

            @Override
            public void changedUpdate(DocumentEvent event) {}
        });
    }

    public static JTextField filterField(String name) {
        var field = named(name, new JTextField(11));
        field.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "Filter");
        field.putClientProperty(FlatClientProperties.TEXT_FIELD_SHOW_CLEAR_BUTTON, true);
        return field;
    }

    public static JPanel panel(String layout, String columns, String rows) {
        return new JPanel(new MigLayout(layout, columns, rows));
    }

    public static JScrollPane scrolling(JComponent content) {
        var pane = withoutPlaybackKeys(new JScrollPane(content));
        pane.setBorder(BorderFactory.createEmptyBorder());
        pane.getVerticalScrollBar().setUnitIncrement(UIScale.scale(16));
        return pane;
    }

    /** Keeps a component from taking the keys that move the cursor and the selection. */
    public static <C extends JComponent> C withoutPlaybackKeys(C component) {
        PLAYBACK_KEYS.forEach(key -> component
                .getInputMap(JComponent.WHEN_ANCESTOR_OF_FOCUSED_COMPONENT)
                .put(KeyStroke.getKeyStroke(key), "none"));
        return component;
    }

    /** {@code chosen} receives the index of each item that the user chooses. */
    public static Chooser chooser(String name, IntConsumer chosen) {
        return named(name, withoutPlaybackKeys(new Chooser(chosen)));
    }

    public static void rule(JComponent component, int top, int bottom) {
        component.setBorder(BorderFactory.createMatteBorder(top, 0, bottom, 0, UIManager.getColor("heapspy.line")));
    }

    public static void popUp(Component at, Point where, List<JComponent> items) {
        var menu = new JPopupMenu();
        items.forEach(menu::add);
        menu.show(at, where.x, where.y);
    }

    /** A button that opens a menu. The items are rebuilt each time. */
    public static AbstractButton menuButton(String name, @Nullable String icon, Supplier<List<JComponent>> items) {
        var action = new UiAction(name, () -> {});
        AbstractButton button = (icon == null ? action : action.icon(icon)).button();
        button.addActionListener(event -> popUp(button, new Point(0, button.getHeight()), items.get()));
        return button;
    }

    public static JMenu submenu(String name, List<JComponent> items) {
        JMenu submenu = named(name, new JMenu(name));
        items.forEach(submenu::add);
        submenu.setEnabled(!items.isEmpty());
        return submenu;
    }

    /** A menu item for each name. {@code choose} receives the index of the item that the user chooses. */
    public static List<JComponent> items(List<String> names, String prefix, IntConsumer choose) {
        return IntStream.range(0, names.size())
                .<JComponent>mapToObj(
                        at -> new UiAction(prefix + Printable.name(names.get(at)), () -> choose.accept(at)).menuItem())
                .toList();
    }

    /** A submenu with one item ticked. {@code choose} receives the index of the item that the user chooses. */
    public static JMenu choices(String name, List<String> names, int chosen, IntConsumer choose) {
        return submenu(
                name,
                IntStream.range(0, names.size())
                        .<JComponent>mapToObj(at -> new UiAction(Printable.name(names.get(at)), () -> choose.accept(at))
                                .checked(() -> at == chosen)
                                .menuItem())
                        .toList());
    }
}
