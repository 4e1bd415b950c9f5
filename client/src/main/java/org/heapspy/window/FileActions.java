package org.heapspy.window;

import java.awt.Component;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeBase;
import org.heapspy.icicle.Blocks;
import org.heapspy.model.Frame;
import org.heapspy.observe.Update;
import org.heapspy.picture.Pictures;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunSaver;
import org.heapspy.session.Selection;
import org.heapspy.session.SourceState;
import org.heapspy.session.Task;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The actions of the File menu that concern one session. */
final class FileActions implements View {
    final UiAction warnings;
    final UiAction cancelWork;
    final AbstractButton recordButton;

    private final SourceState source;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ObjectSelection objects;
    private final ViewState viewState;
    private final RunSaver saver;
    private final Exports exports;
    private final Supplier<Optional<Blocks>> blocks;
    private final Component parent;
    private final UiAction record;
    private final Update recordUpdate = Update.of(this::isRecording, this::showRecording);

    FileActions(
            SourceState source,
            TimelineCursor cursor,
            Selection selection,
            ObjectSelection objects,
            ViewState viewState,
            RunSaver saver,
            Tasks tasks,
            Exports exports,
            Supplier<Optional<Blocks>> blocks,
            Component parent) {
        this.blocks = blocks;
        this.source = source;
        this.cursor = cursor;
        this.selection = selection;
        this.objects = objects;
        this.viewState = viewState;
        this.saver = saver;
        this.exports = exports;
        this.parent = parent;
        record = new UiAction("Record", this::toggleRecording)
                .key("menu R")
                .icon("record")
                .checked(this::isRecording)
                .when(() -> source.isConnected());
        warnings = new UiAction(
                        "Warnings",
                        () -> Dialogs.showText(
                                parent,
                                "Warnings",
                                source.warnings().stream().map(WarningText::of).collect(Collectors.joining("\n\n"))))
                .icon("warning")
                .when(() -> !source.warnings().isEmpty());
        cancelWork = new UiAction(
                        "Cancel the work", () -> tasks.current().ifPresentOrElse(Task::cancel, source::disconnect))
                .key("menu PERIOD")
                .icon("close")
                .when(() -> tasks.current().isPresent() || source.isReadingFile());
        recordButton = record.button();
        recordButton.setVisible(source.isLive());
    }

    @Override
    public void refresh() {
        recordUpdate.refresh();
    }

    void fill(MenuBuilder menu, UiAction saveReport, HandoutActions handouts) {

        BooleanSupplier hasFrame = () -> cursor.frame().isPresent()
                && (!viewState.picture().isIcicle() || blocks.get().isPresent());
        menu.add(new UiAction("Disconnect", source::disconnect).key("menu D").when(() -> source.isConnected()))
                .separator()
                .add(
                        new UiAction(
                                        "Save as…",
                                        () -> Dialogs.fileToSave(parent, "run.heapspy")
                                                .ifPresent(saver::saveAs))
                                .key("menu S"),
                        record,
                        saveReport)
                .separator()
                .add(
                        new UiAction("Copy the heap picture", () -> exports.copyPicture(heapPainting()))
                                .key("menu C")
                                .when(hasFrame),
                        new UiAction(
                                        "Save the heap as PNG…",
                                        () -> exports.savePicture(parent, "heap.png", heapPainting()))
                                .when(hasFrame),
                        new UiAction(
                                        "Save the heap as SVG…",
                                        () -> exports.savePicture(parent, "heap.svg", heapPainting()))
                                .when(hasFrame),
                        new UiAction(
                                        "Save the time range as GIF…",
                                        () -> exports.saveAnimation(parent, cursor.speed(), frameView()))
                                .when(hasFrame));
        handouts.fill(menu);
        menu.separator().add(warnings, cancelWork);
    }

    private boolean isRecording() {
        return source.recordingStatus().isPresent();
    }

    private void toggleRecording() {
        if (isRecording()) {
            saver.stopRecording();
        } else {
            Dialogs.fileToSave(parent, "run.heapspy").ifPresent(saver::startRecording);
        }
    }

    private void showRecording(boolean recording) {
        recordButton.setIcon(Widgets.icon(recording ? "stop" : "record"));
        recordButton.setText(recording ? "Stop" : "Record");
    }

    private Exports.Painting heapPainting() {
        Frame frame = cursor.frame().orElseThrow();
        Frame baseline = viewState.baseline();
        Span time = selection.timeRange();
        Function<Pictures, Pictures.OfFrame> view = frameView();
        Optional<Blocks> shown = blocks.get();
        List<Object> zoom = viewState.zoom();
        return switch (viewState.picture()) {
            case HOLDERS, ALLOCATIONS -> (pictures, progress) -> pictures.icicle(shown.orElseThrow(), zoom);
            case TILES -> (pictures, progress) -> pictures.heap(frame, baseline);
            case CHART ->
                (pictures, progress) -> pictures.chart(
                        new Plot.Overview(null),
                        null,
                        time,
                        TimeBase.bestFor(pictures.run().timeline().index(), false));
            case PROCESS ->
                (pictures, progress) -> pictures.chart(
                        new Plot.WholeProcess(pictures.run().processSamples(), true),
                        null,
                        time,
                        TimeBase.bestFor(pictures.run().timeline().index(), false));
            case OBJECTS, GRAPH -> (pictures, progress) -> view.apply(pictures).apply(frame, null);
        };
    }

    private Function<Pictures, Pictures.OfFrame> frameView() {
        MainPicture picture = viewState.picture();
        OptionalLong selected = objects.identity();
        long from = objects.from();
        return pictures -> picture.showsObjects()
                ? pictures.objects(picture == MainPicture.GRAPH, selected, from, true)
                : pictures::heap;
    }
}
