package org.heapspy.window;

import java.util.List;
import java.util.function.BiConsumer;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingConstants;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.SourceSpec;
import org.heapspy.window.kit.Act;
import org.heapspy.window.kit.Widgets;

/** What the window shows with no source: a demo, a server, a file, and what was open before. */
final class StartScreen extends JPanel {
    private static final long serialVersionUID = 1;
    private static final String DEMO = "sim:semispace";

    /** {@code open} takes a source as it is typed, and whether to pause it at the start. */
    StartScreen(Launch launch, List<String> recents, BiConsumer<String, Boolean> open, Act openFile) {
        super(new MigLayout(
                "insets 24, align center 40%, gap 14, wrap 3",
                "[260:290:290, fill][260:290:290, fill][260:290:290, fill]"));
        Widgets.onCanvas(Widgets.named("Start screen", this));
        JLabel title = Widgets.styled(
                "font: bold +18; iconTextGap: 14",
                new JLabel("heapspy", Widgets.icon("heapspy").derive(52, 52), SwingConstants.LEADING));
        add(title, "span");
        add(
                Widgets.styled(
                        "font: +2; foreground: $heapspy.quiet",
                        new JLabel("Watch a heap. Pause it, step it, and run it backwards.")),
                "span, gapbottom 14");

        JPanel demo = card("Run a demo", "A real copying collector at work in a simulated heap. It needs no set-up.");
        demo.add(Widgets.styled(
                "background: $Component.accentColor; foreground: $heapspy.canvas; font: bold; borderWidth: 0; focusedBackground: null; hoverBackground: lighten($Component.accentColor,5%)",
                new Act("Run the demo", () -> open.accept(DEMO, false)).button()));

        JPanel server = card("Connect to a server", "A VM that speaks GCspy, as HOST:PORT.");
        var address = Widgets.named(
                "Address",
                new JTextField(
                        launch.source() instanceof SourceSpec.Server named ? named.text() : Launch.DEFAULT_SERVER));
        var pause = Widgets.named(
                "Pause at start",
                new JCheckBox("Pause at start", launch.options().pauseAtStart()));
        var connect =
                new Act("Connect", () -> open.accept(asAddress(address.getText().strip()), pause.isSelected()));
        address.addActionListener(connect);
        server.add(address);
        server.add(pause);
        server.add(connect.button());

        card(
                        "Open a file",
                        "A .heapspy recording, a trace of the original GCspy, or a .wire capture. You can also drop one on this window.")
                .add(openFile.button());
        if (!recents.isEmpty()) {
            add(Widgets.bold(new JLabel("Recent")), "span, gaptop 10");
            JPanel list = Widgets.onCanvas(Widgets.panel("insets 0, gap 0, wrap", "", ""));
            recents.forEach(recent -> list.add(
                    Widgets.styled(
                            "buttonType: borderless; foreground: $Component.accentColor; margin: 3,2,3,6",
                            new Act(recent, () -> open.accept(recent, false)).button()),
                    "wmax 880"));
            add(list, "span");
        }
    }

    private static String asAddress(String typed) {
        return typed.contains(":")
                ? typed
                : typed.matches("\\d+") ? "localhost:" + typed : (typed.isEmpty() ? "localhost" : typed) + ":3000";
    }

    private JPanel card(String title, String about) {
        JPanel card =
                Widgets.styled("arc: 14", Widgets.panel("insets 18, fillx, wrap, gap 8", "[fill]", "[][grow, top][]"));
        card.add(Widgets.styled("font: bold +2", new JLabel(title)));
        card.add(Widgets.quiet(Widgets.paragraph(about)), "width 10:10:");
        add(card, "growy, hmin 200");
        return card;
    }
}
