package org.heapspy.window;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.paint.Legend;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.Session;
import org.heapspy.session.Task;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** What can be done to a session's files and view. */
final class SessionActions implements View {
    final UiAction warnings;
    final UiAction cancelWork;

    private final Session session;

    private final HeapLayout arrangement;
    private final Settings settings;
    private final HeapPanel heap;
    private final UiAction record;
    private final UiAction changes;
    private final UiAction pin;
    private final UiAction zoomIn;
    private final UiAction zoomOut;
    private final UiAction fit;
    private final AbstractButton recordButton;
    private final Watch recording = new Watch();
    private final Watch pinned = new Watch();
    private final AbstractButton changesButton;

    SessionActions(Session session, HeapLayout arrangement, Settings settings, HeapPanel heap) {
        this.session = session;
        this.arrangement = arrangement;
        this.settings = settings;
        this.heap = heap;

        record = new UiAction("Record", this::toggleRecording)
                .key("menu R")
                .icon("record")
                .checked(this::isRecording)
                .when(() -> session.sourceReader().control().isPresent());
        changes = new UiAction("Show changes", () -> session.choose(choices -> choices.withChanges(!choices.changes())))
                .key("C")
                .icon("changes")
                .checked(() -> session.choices().changes());
        pin = new UiAction("Compare with this safepoint", this::togglePin)
                .key("P")
                .icon("pin")
                .checked(() -> session.pinned() != null);
        zoomIn = new UiAction("Zoom in", () -> heap.zoom(true)).key("typed +").icon("zoom-in");
        zoomOut =
                new UiAction("Zoom out", () -> heap.zoom(false)).key("typed -").icon("zoom-out");
        fit = new UiAction("Fit", arrangement::fit).key("F").icon("fit");
        warnings = new UiAction(
                        "Warnings",
                        () -> Dialogs.showText(
                                heap,
                                "Warnings",
                                session.sourceReader().warnings().stream()
                                        .map(Warning::text)
                                        .collect(Collectors.joining("\n\n"))))
                .icon("warning")
                .when(() -> !session.sourceReader().warnings().isEmpty());
        cancelWork = new UiAction(
                        "Cancel the work", () -> session.task().ifPresentOrElse(Task::cancel, this::disconnect))
                .key("menu PERIOD")
                .icon("close")
                .when(() -> session.task().isPresent() || StatusBar.isReading(session));
        recordButton = record.button();
        recordButton.setVisible(session.sourceReader().isLive());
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
        menu.add(new UiAction("Disconnect", this::disconnect)
                        .key("menu D")
                        .when(() -> session.sourceReader().control().isPresent()))
                .separator()
                .add(
                        new UiAction(
                                        "Save as…",
                                        () -> Dialogs.fileToSave(heap, "run.heapspy")
                                                .ifPresent(session::saveAs))
                                .key("menu S"),
                        record)
                .separator()
                .add(
                        new UiAction("Copy the heap picture", () -> exports.copyPicture(heapPainting()))
                                .key("menu C")
                                .when(hasFrame),
                        new UiAction("Save the heap as PNG…", () -> exports.savePicture(heap, "heap", heapPainting()))
                                .when(hasFrame),
                        new UiAction("Save the time range as GIF…", () -> exports.saveAnimation(heap)).when(hasFrame))
                .separator()
                .add(warnings, cancelWork);
    }

    void fillView(MenuBuilder menu) {
        menu.add(zoomIn, zoomOut, fit)
                .separator()
                .add(
                        changes,
                        pin,
                        new UiAction("Next stream", this::nextStream).key("S"),
                        new UiAction("Highlight the next kind", this::highlightNext).key("H"),
                        new UiAction("Same stream in every space", arrangement::toggleLinked)
                                .checked(arrangement::isLinked),
                        new UiAction("Classic palette", this::toggleClassic)
                                .checked(() -> session.choices().classic()))
                .separator();
    }

    private boolean isRecording() {
        return session.sourceReader().recorder().status().isPresent();
    }

    private void toggleRecording() {
        if (isRecording()) {
            session.perform("Finishing the recording", progress -> {
                session.sourceReader().recorder().stop();
                return () -> session.tell("The recording is finished.");
            });
        } else {
            Dialogs.fileToSave(heap, "run.heapspy").ifPresent(session::record);
        }
    }

    private void disconnect() {
        Threads.start("disconnecting", session.sourceReader()::stop);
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
            ViewOptions.Pick pick = session.choices().pick(space.layout());
            List<Integer> kinds =
                    Legend.of(new TileShading(space, session.choices(), session.baseline()), true).entries().stream()
                            .map(Legend.Entry::kind)
                            .filter(kind -> kind != ViewOptions.NONE)
                            .toList();
            int next = kinds.indexOf(pick.highlight()) + 1;
            session.choose(choices -> choices.with(
                    space.layout(),
                    new ViewOptions.Pick(
                            pick.stream(), pick.fill(), next < kinds.size() ? kinds.get(next) : ViewOptions.NONE)));
        });
    }

    private Exports.Painting heapPainting() {
        Frame frame = session.frame().orElseThrow();
        Frame baseline = session.baseline();
        return (pictures, progress) -> pictures.heap(frame, baseline);
    }
}
