package org.heapspy.window;

import static java.util.Objects.requireNonNull;

import java.awt.Component;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JComponent;
import org.heapspy.model.RunTraits;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SimulatorCatalog;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.SessionGroup;
import org.heapspy.window.classroom.SimulationDialog;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** The ways to open and to close sources. */
final class OpenActions {

    final UiAction openFile;
    final UiAction simulate;

    private final Component parent;
    private final OpenSessions sessions;
    private final Settings settings;

    OpenActions(Component parent, OpenSessions sessions, Settings settings) {
        this.parent = parent;
        this.sessions = sessions;
        this.settings = settings;
        openFile = new UiAction("Open…", () -> askForFile().ifPresent(sessions::open)).key("menu O");

        simulate =
                new UiAction("Set up a simulation…", () -> askForSimulation().ifPresent(sessions::open)).key("menu N");
    }

    void fill(MenuBuilder menu, UiAction newScenario) {
        menu.add(
                        openFile,
                        new UiAction("Connect…", () -> askForSource().ifPresent(sessions::open)).key("menu K"),
                        simulate,
                        newScenario)
                .submenu(
                        "Lesson",
                        () -> OpenRequest.lessons().stream()
                                .<JComponent>map(lesson -> new UiAction(
                                                lesson.title(), () -> sessions.open(lesson, false))
                                        .about(requireNonNull(lesson.lesson()).about())
                                        .menuItem())
                                .toList())
                .submenu(
                        "Recent",
                        () -> settings.recents().stream()
                                .<JComponent>map(
                                        recent -> new UiAction(recent, () -> sessions.open(recent, false)).menuItem())
                                .toList())
                .submenu(
                        "Open beside this",
                        () -> sessions.current() == null
                                ? List.of()
                                : List.of(
                                        beside("A file…", this::askForFile),
                                        beside("A simulation…", this::askForSimulation),
                                        beside("Any source…", this::askForSource)))
                .add(
                        new UiAction("Dump now…", () -> dumpAction().ifPresent(DumpAction::run))
                                .when(() -> dumpAction().isPresent()),
                        new UiAction("Choose trace templates…", this::askForTemplates)
                                .when(() -> sessions.templates() != RunTraits.Templates.NOT_NEEDED),
                        new UiAction("Reconnect or reload", sessions::reopen)
                                .key("F5")
                                .when(sessions::canReopen),
                        new UiAction("Compare with the last run", sessions::compareWithLastRun)
                                .key("shift F5")
                                .when(sessions::hasLastRun));
    }

    void fillClosing(MenuBuilder menu) {
        SessionGroup group = sessions.current();
        if (group != null && group.sides().size() > 1) {
            menu.add(new UiAction("Close this side", sessions::closeActiveSide));
        }
        menu.add(new UiAction("Close the source", sessions::close).key("menu W").when(() -> group != null));
    }

    private Optional<DumpAction> dumpAction() {
        return Optional.ofNullable(sessions.current())
                .map(SessionGroup::active)
                .map(side -> new DumpAction(
                        parent,
                        side.sourceReader().heapCopier(),
                        side.sourceReader().heapDumper(),
                        side.runData().frameIndex(),
                        side.tasks(),
                        side.notices(),
                        dump -> Optional.ofNullable(sessions.current())
                                .ifPresentOrElse(group -> sessions.openBeside(dump), () -> sessions.open(dump))))
                .filter(DumpAction::isPossible);
    }

    private JComponent beside(String name, Supplier<Optional<SourceSpec>> question) {
        return new UiAction(name, () -> question.get().ifPresent(sessions::openBeside)).menuItem();
    }

    private Optional<SourceSpec> askForFile() {
        return Dialogs.fileToOpen(parent).map(SourceSpec.File::new);
    }

    void askForTemplates() {
        Dialogs.folderToOpen(parent, "Choose the folder with J9TraceFormat.dat")
                .ifPresent(sessions::reopenWithTemplates);
    }

    private Optional<SourceSpec> askForSimulation() {
        SessionGroup group = sessions.current();
        return SimulationDialog.ask(
                parent,
                group != null && group.active().spec() instanceof SourceSpec.Simulated open
                        ? open.text()
                        : SimulatorCatalog.DEMO);
    }

    private Optional<SourceSpec> askForSource() {
        return Dialogs.ask(
                parent,
                "Connect",
                "A server as HOST:PORT, a JVM as pid:1234, or a simulation such as sim:semispace,heap=16m:",
                WindowOptions.DEFAULT_SERVER,
                SourceSpec::parse);
    }
}
