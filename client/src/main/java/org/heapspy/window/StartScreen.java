package org.heapspy.window;

import java.awt.Dimension;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingConstants;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.OpenRequest;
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
    private static final int MOST_RECENTS = 4;

    private final transient OpenSessions sessions;
    private final CardGrid cards = new CardGrid(new Dimension(270, 232));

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
                new JLabel("See what the collector did, what lies in the heap, and why it is alive.")));
        add(heading);
        add(cards);

        addFileCard(actions, settings.recents());
        addJvmCard(windowOptions);
        addLessonCard(actions);
        add(Widgets.styled("font: bold +2", new JLabel("Lessons")), "gaptop 4");
        var lessons = new CardGrid(new Dimension(160, 160));
        LessonCard.all(settings.theme(), request -> sessions.open(request, false))
                .forEach(lessons::add);
        add(lessons);
    }

    private void addFileCard(OpenActions actions, List<String> recents) {
        JPanel card = card(
                "Open a file", "A GC log, a flight recording, a heap dump or a trace. You can also drop one here.");
        card.add(primary(actions.openFile));
        recents.stream().limit(MOST_RECENTS).forEach(recent -> {
            AbstractButton link = Widgets.link(new UiAction(recent, () -> sessions.open(recent, false)));
            link.setText(Printable.line(recent.substring(recent.lastIndexOf(File.separatorChar) + 1)));
            card.add(link, "wmin 0, gapy 0 0");
        });
    }

    private void addLessonCard(OpenActions actions) {
        JPanel card = card(
                "Take a lesson", "Real collectors in a simulated heap, which you can pause, step and run backwards.");
        card.add(primary(new UiAction(
                "Start the first lesson",
                () -> sessions.open(OpenRequest.lessons().get(0), false))));
        card.add(
                Widgets.link(new UiAction("Run the demo", () -> sessions.open(SimulatorCatalog.DEMO, false))),
                "gapy 0 0");
        card.add(Widgets.link(actions.simulate), "gapy 0 0");
        card.add(
                Widgets.quiet(Widgets.paragraph("File › Write a scenario runs a heap that you type in.")),
                "width 10:10:");
    }

    private static AbstractButton primary(UiAction action) {
        return Widgets.styled(
                "background: $Component.accentColor; foreground: $heapspy.canvas; font: bold; focusedBackground: null; focusedBorderColor: $heapspy.text; hoverBackground: lighten($Component.accentColor,5%); margin: 5,14,5,14",
                action.button());
    }

    private void addJvmCard(WindowOptions windowOptions) {
        JPanel card = card("Watch a JVM", "Click one that runs on this machine, or connect to a VM that speaks GCspy.");
        card.add(Widgets.scrolling(new JvmList(sessions::open)), "push, grow, height 0:0:");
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
        card.add(address, "split 2, growx, wmin 60");
        card.add(connect.button(), "growx 0");
        card.add(pause);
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
                "arc: 14", Widgets.panel("insets 12 16 12 16, fillx, wrap, gap 5", "[fill, 0:0:, grow]", ""));
        card.add(Widgets.styled("font: bold +5", new JLabel(title)));
        card.add(Widgets.quiet(Widgets.paragraph(about)), "width 10:10:");
        cards.add(card);
        return card;
    }
}
