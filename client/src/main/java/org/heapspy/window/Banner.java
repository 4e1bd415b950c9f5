package org.heapspy.window;

import java.awt.Color;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.Update;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** A line across the top of the window for what must not be missed: connecting, and why a source failed. */
final class Banner extends JPanel implements View {
    private static final long serialVersionUID = 1;

    private final JTextArea text = Widgets.named("Banner", Widgets.paragraph(""));
    private final JPanel buttons = Widgets.panel("insets 0", "", "");
    private final transient Update update;

    Banner(Supplier<BannerMessage> message, Function<BannerMessage.Kind, List<UiAction>> actions, Theme theme) {
        super(new MigLayout("insets 6 12 6 8, fillx", "[grow, fill][]"));
        buttons.setOpaque(false);
        add(text, "width 10:10:");
        add(buttons);
        setVisible(false);
        update = Update.of(message, shown -> show(shown, actions.apply(shown.kind()), theme));
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void show(BannerMessage message, List<UiAction> actions, Theme theme) {
        setVisible(!message.text().isEmpty());
        setBackground(new Color(Rgb.blend(
                theme.chrome, message.kind() == BannerMessage.Kind.OPENING ? theme.accent : theme.caution, 0.22)));
        text.setText(Printable.text(message.text()));
        buttons.removeAll();
        actions.forEach(action -> buttons.add(action.button()));
        revalidate();
    }
}
