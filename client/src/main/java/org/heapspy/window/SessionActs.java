package org.heapspy.window;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.paint.Choices;
import org.heapspy.paint.Legend;
import org.heapspy.paint.Shading;
import org.heapspy.session.Session;
import org.heapspy.session.Task;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.window.heap.Arrangement;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.kit.Act;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** What can be done to a session's files and view. */
final class SessionActs implements View {
    final Act warnings;
    final Act cancelWork;

    private final Session session;

    private final Arrangement arrangement;
    private final Settings settings;
    private final HeapPanel heap;
    private final Act record;
    private final Act changes;
    private final Act pin;
    private final Act zoomIn;
    private final Act zoomOut;
    private final Act fit;
    private final AbstractButton recordButton;
    private final Watch recording = new Watch();
    private final Watch pinned = new Watch();
    private final AbstractButton changesButton;

    SessionActs(Session session, Arrangement arrangement, Settings settings, HeapPanel heap) {
        this.session = session;
        this.arrangement = arrangement;
        this.settings = settings;
        this.heap = heap;

        record = new Act("Record", this::toggleRecording)
                .key("menu R")
                .icon("record")
                .checked(this::isRecording)
                .when(() -> session.intake().control().isPresent());
        changes = new Act("Show changes", () -> session.choose(choices -> choices.withChanges(!choices.changes())))
                .key("C")
                .icon("changes")
                .checked(() -> session.choices().changes());
        pin = new Act("Compare with this safepoint", this::togglePin)
                .key("P")
                .icon("pin")
                .checked(() -> session.pinned() != null);
        zoomIn = new Act("Zoom in", () -> heap.zoom(true)).key("typed +").icon("zoom-in");
        zoomOut = new Act("Zoom out", () -> heap.zoom(false)).key("typed -").icon("zoom-out");
        fit = new Act("Fit", arrangement::fit).key("F").icon("fit");
        warnings = new Act(
                        "Warnings",
                        () -> Dialogs.showText(
                                heap,
                                "Warnings",
                                session.intake().warnings().stream()
                                        .map(Warning::text)
                                        .collect(Collectors.joining("\n\n"))))
                .icon("warning")
                .when(() -> !session.intake().warnings().isEmpty());
        cancelWork = new Act("Cancel the work", () -> session.task().ifPresentOrElse(Task::cancel, this::disconnect))
                .key("menu PERIOD")
                .icon("close")
                .when(() -> session.task().isPresent() || StatusBar.isReading(session));
        recordButton = record.button();
        recordButton.setVisible(session.intake().isLive());
        changesButton = changes.button();
    }

    List<JComponent> tools() {
        return List.of(changesButton, pin.button(), zoomOut.button(), zoomIn.button(), fit.button(), recordButton);
    }

    @Override
    public void refresh() {
        if (recording.changed(isRecording())) {
            recordButton.setIcon(Widgets.icon(isRecording() ? "stop" : "record"));
            recordButton.setText(isRecording() ? "Stop" : "Record");
        }
        Frame baseline = session.pinned();
        if (pinned.changed(baseline, session.choices().changes())) {
            changesButton.setText(
                    !session.choices().changes()
                            ? "Changes"
                            : "Changes since "
                                    + (baseline == null
                                            ? "previous"
                                            : "#" + baseline.safepoint().index()));
        }
    }

    void fillFile(MenuBuilder menu) {
        var exports = new Exports(session);
        BooleanSupplier hasFrame = () -> session.frame().isPresent();
        menu.add(new Act("Disconnect", this::disconnect)
                        .key("menu D")
                        .when(() -> session.intake().control().isPresent()))
                .separator()
                .add(
                        new Act(
                                        "Save as…",
                                        () -> Dialogs.fileToSave(heap, "run.heapspy")
                                                .ifPresent(session::saveAs))
                                .key("menu S"),
                        record)
                .separator()
                .add(
                        new Act("Copy the heap picture", () -> exports.copyPicture(heapPainting()))
                                .key("menu C")
                                .when(hasFrame),
                        new Act("Save the heap as PNG…", () -> exports.savePicture(heap, "heap", heapPainting()))
                                .when(hasFrame),
                        new Act("Save the time range as GIF…", () -> exports.saveAnimation(heap)).when(hasFrame))
                .separator()
                .add(warnings, cancelWork);
    }

    void fillView(MenuBuilder menu) {
        menu.add(zoomIn, zoomOut, fit)
                .separator()
                .add(
                        changes,
                        pin,
                        new Act("Next stream", this::nextStream).key("S"),
                        new Act("Highlight the next kind", this::highlightNext).key("H"),
                        new Act("Same stream in every space", arrangement::toggleLinked).checked(arrangement::isLinked),
                        new Act("Classic palette", this::toggleClassic)
                                .checked(() -> session.choices().classic()))
                .separator();
    }

    private boolean isRecording() {
        return session.intake().recorder().status().isPresent();
    }

    private void toggleRecording() {
        if (isRecording()) {
            session.perform("Finishing the recording", progress -> {
                session.intake().recorder().stop();
                return () -> session.tell("The recording is finished.");
            });
        } else {
            Dialogs.fileToSave(heap, "run.heapspy").ifPresent(session::record);
        }
    }

    private void disconnect() {
        Threads.start("disconnecting", session.intake()::stop);
    }

    private void togglePin() {
        session.pin(session.pinned() == null ? session.frame().orElse(null) : null);
        session.choose(choices -> choices.withChanges(choices.changes() || session.pinned() != null));
    }

    private void toggleClassic() {
        session.choose(choices -> choices.withClassic(!choices.classic()));
        settings.setOn("classic", session.choices().classic());
    }

    private void nextStream() {
        session.activeSpace()
                .map(Space::layout)
                .filter(space -> !space.streams().isEmpty())
                .ifPresent(space -> arrangement.showStream(
                        session,
                        space,
                        (session.choices().pick(space).stream() + 1)
                                % space.streams().size()));
    }

    private void highlightNext() {
        session.activeSpace().ifPresent(space -> {
            Choices.Pick pick = session.choices().pick(space.layout());
            List<Integer> kinds =
                    Legend.of(new Shading(space, session.choices(), session.baseline()), true).entries().stream()
                            .map(Legend.Entry::kind)
                            .filter(kind -> kind != Choices.NONE)
                            .toList();
            int next = kinds.indexOf(pick.highlight()) + 1;
            session.choose(choices -> choices.with(
                    space.layout(),
                    new Choices.Pick(
                            pick.stream(), pick.fill(), next < kinds.size() ? kinds.get(next) : Choices.NONE)));
        });
    }

    private Exports.Painting heapPainting() {
        Frame frame = session.frame().orElseThrow();
        Frame baseline = session.baseline();
        return (pictures, progress) -> pictures.heap(frame, baseline);
    }
}
