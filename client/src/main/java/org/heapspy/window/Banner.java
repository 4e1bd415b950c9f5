package org.heapspy.window;

import java.awt.Color;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** A line across the top of the window for what must not be missed: connecting, and why a source failed. */
final class Banner extends JPanel {
    private static final long serialVersionUID = 1;

    private final JTextArea text = Widgets.named("Banner", Widgets.paragraph(""));
    private final JPanel buttons = Widgets.panel("insets 0", "", "");
    private final transient Watch message = new Watch();

    Banner() {
        super(new MigLayout("insets 6 12 6 8, fillx", "[grow, fill][]"));
        buttons.setOpaque(false);
        add(text, "width 10:10:");
        add(buttons);
        setVisible(false);
    }

    void show(String shown, boolean isProblem, Theme theme, Supplier<List<UiAction>> acts) {
        if (message.changed(shown)) {
            setVisible(!shown.isEmpty());
            setBackground(new Color(Rgb.blend(theme.chrome, isProblem ? theme.caution : theme.accent, 0.22)));
            text.setText(Printable.text(shown));
            buttons.removeAll();
            acts.get().forEach(act -> buttons.add(act.button()));
            revalidate();
        }
    }
}
