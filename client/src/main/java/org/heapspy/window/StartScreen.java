package org.heapspy.window;

import java.awt.Dimension;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.SwingConstants;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.SimulatorCatalog;
import org.heapspy.open.SourceSpec;
import org.heapspy.text.Printable;
import org.heapspy.window.classroom.LessonCard;
import org.heapspy.window.kit.CardGrid;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** What the window shows with no source: the ways to open one, and the lessons. */
final class StartScreen extends ScrollingColumn {
    private static final long serialVersionUID = 1;
    private static final int MOST_RECENTS = 5;

    private final transient OpenSessions sessions;
    private final CardGrid cards = new CardGrid(new Dimension(195, 178));

    StartScreen(WindowOptions windowOptions, Settings settings, OpenSessions sessions, OpenActions actions) {
        super(new MigLayout("insets 16 24 16 24, align center 35%, wrap, gap 10", "[0:100%:1400, fill]"));
        this.sessions = sessions;
        Widgets.onCanvas(Widgets.named("Start screen", this));
        JPanel heading = Widgets.onCanvas(Widgets.panel("insets 0, gap 18", "", "[baseline]"));
        heading.add(Widgets.styled(
                "font: bold +14; iconTextGap: 12",
                new JLabel("heapspy", Widgets.icon("heapspy").derive(40, 40), SwingConstants.LEADING)));
        heading.add(Widgets.styled(
                "font: +2; foreground: $heapspy.quiet",
                new JLabel("Watch a heap. Pause it, step it, and run it backwards.")));
        add(heading);
        add(cards);

        JPanel demo = card("Simulate", "Seven real collectors, at work in a simulated heap.");
        demo.add(Widgets.styled(
                "background: $Component.accentColor; foreground: $heapspy.canvas; font: bold; borderWidth: 0; focusedBackground: null; hoverBackground: lighten($Component.accentColor,5%)",
                new UiAction("Run the demo", () -> sessions.open(SimulatorCatalog.DEMO, false)).button()));
        demo.add(actions.simulate.button());
        addServerCard(windowOptions);
        JScrollPane jvms = Widgets.scrolling(new JvmList(sessions::open));
        card("Attach to a JVM", "").add(jvms, "push, grow, height 0:0:");
        card(
                        "Open a file",
                        "A GC log, a flight recording, a trace, a snapshot or a recording. You can also drop one here.")
                .add(actions.openFile.button());
        addRecents(settings.recents());

        add(Widgets.styled("font: bold +2", new JLabel("Lessons")), "gaptop 4");
        var lessons = new CardGrid(new Dimension(160, 160));
        LessonCard.all(settings.theme(), request -> sessions.open(request, false))
                .forEach(lessons::add);
        add(lessons);
    }

    private void addServerCard(WindowOptions windowOptions) {
        JPanel server = card("Connect to a server", "A VM that speaks GCspy.");
        String named = Stream.ofNullable(windowOptions.request())
                .flatMap(request -> request.sources().stream())
                .filter(SourceSpec.Server.class::isInstance)
                .map(SourceSpec::text)
                .findFirst()
                .orElse(WindowOptions.DEFAULT_SERVER);
        var address = Widgets.named("Address", new JTextField(named));
        var pause = Widgets.named(
                "Pause at start",
                new JCheckBox("Pause at start", windowOptions.options().pauseAtStart()));
        var connect = new UiAction(
                "Connect", () -> sessions.open(asAddress(address.getText().strip()), pause.isSelected()));
        address.addActionListener(connect);
        Stream.of(address, pause, connect.button()).forEach(server::add);
    }

    private void addRecents(List<String> recents) {
        if (!recents.isEmpty()) {
            JPanel card = card("Recent", "");
            recents.stream().limit(MOST_RECENTS).forEach(recent -> {
                AbstractButton link = Widgets.link(new UiAction(recent, () -> sessions.open(recent, false)));
                link.setText(Printable.line(recent.substring(recent.lastIndexOf(File.separatorChar) + 1)));
                card.add(link, "wmin 0, gapy 0 0");
            });
        }
    }

    private static String asAddress(String typed) {
        if (typed.contains(":")) {
            return typed;
        } else if (typed.matches("\\d+")) {
            return "localhost:" + typed;
        }
        return (typed.isEmpty() ? "localhost" : typed) + ":3000";
    }

    private JPanel card(String title, String about) {
        JPanel card = Widgets.styled(
                "arc: 14",
                Widgets.panel(
                        "insets 12 14 14 14, fillx, wrap, gap " + (about.isEmpty() ? 2 : 6), "[fill, 0:0:, grow]", ""));
        card.add(Widgets.styled("font: bold +2", new JLabel(title)));
        if (!about.isEmpty()) {
            card.add(Widgets.quiet(Widgets.paragraph(about)), "width 10:10:, pushy, aligny top");
        }
        cards.add(card);
        return card;
    }
}
