package org.heapspy.window;

import java.awt.Component;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JComponent;
import org.heapspy.open.Programme;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Stage;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.SimSettings;
import org.heapspy.window.classroom.SimulationDialog;
import org.heapspy.window.kit.Act;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;

/** The ways to open and to close sources. */
final class OpenActs {
    static final String DEMO = SimSettings.PREFIX + SimSettings.nameOf(SimSettings.DEMO);

    final Act openFile;
    final Act simulate;

    private final Component parent;
    private final Desk desk;
    private final Settings settings;

    OpenActs(Component parent, Desk desk, Settings settings) {
        this.parent = parent;
        this.desk = desk;
        this.settings = settings;
        openFile = new Act("Open…", () -> askForFile().ifPresent(desk::open)).key("menu O");

        simulate = new Act("Set up a simulation…", () -> askForSimulation().ifPresent(desk::open)).key("menu N");
    }

    void fill(MenuBuilder menu) {
        menu.add(openFile, new Act("Connect…", () -> askForSource().ifPresent(desk::open)).key("menu K"), simulate)
                .submenu(
                        "Lesson",
                        () -> Arrays.stream(Lesson.values())
                                .<JComponent>map(lesson -> new Act(
                                                lesson.title(), () -> desk.open(Programme.of(lesson), false))
                                        .menuItem())
                                .toList())
                .submenu(
                        "Recent",
                        () -> settings.recents().stream()
                                .<JComponent>map(recent -> new Act(recent, () -> desk.open(recent, false)).menuItem())
                                .toList())
                .submenu(
                        "Open beside this",
                        () -> desk.current() == null
                                ? List.of()
                                : List.of(
                                        beside("A file…", this::askForFile),
                                        beside("A simulation…", this::askForSimulation),
                                        beside("Any source…", this::askForSource)))
                .add(
                        new Act("Choose trace templates…", this::askForTemplates)
                                .when(() -> desk.templatesFact().isPresent()),
                        new Act("Reconnect or reload", desk::reopen).key("F5").when(desk::canReopen));
    }

    void fillClosing(MenuBuilder menu) {
        Stage stage = desk.current();
        if (stage != null && stage.sides().size() > 1) {
            menu.add(new Act("Close this side", desk::closeActiveSide));
        }
        menu.add(new Act("Close the source", desk::close).key("menu W").when(() -> stage != null));
    }

    private JComponent beside(String name, Supplier<Optional<SourceSpec>> question) {
        return new Act(name, () -> question.get().ifPresent(desk::openBeside)).menuItem();
    }

    private Optional<SourceSpec> askForFile() {
        return Dialogs.fileToOpen(parent).map(SourceSpec.File::new);
    }

    void askForTemplates() {
        Dialogs.folderToOpen(parent, "Choose the folder with J9TraceFormat.dat").ifPresent(desk::reopenWithTemplates);
    }

    private Optional<SourceSpec> askForSimulation() {
        Stage stage = desk.current();
        return SimulationDialog.ask(
                parent,
                stage != null && stage.active().spec() instanceof SourceSpec.Simulated open ? open.text() : DEMO);
    }

    private Optional<SourceSpec> askForSource() {
        return Dialogs.ask(
                parent,
                "Connect",
                "A server as HOST:PORT, a JVM as pid:1234, or a simulation such as sim:semispace,heap=16m:",
                Launch.DEFAULT_SERVER,
                SourceSpec::parse);
    }
}
