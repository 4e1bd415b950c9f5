package org.heapspy.window;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.observe.Update;
import org.heapspy.paint.Legend;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.Printable;
import org.heapspy.window.heap.HeapLayout;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.icicle.IciclePanel;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The actions of the View menu that concern one session. */
final class ViewActions implements View {

    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;

    private final HeapLayout heapLayout;
    private final Settings settings;

    private final UiAction changes;
    private final UiAction pin;
    private final UiAction zoomIn;
    private final UiAction zoomOut;
    private final UiAction fit;

    private final Update changesUpdate = new Update(this::showBaseline);
    private final AbstractButton changesButton;
    private final RunData runData;
    private final List<JComponent> timeTools;
    private final List<JComponent> tileTools;
    private final List<UiAction> pictures;
    private final JComponent switcher;

    ViewActions(
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            HeapLayout heapLayout,
            Settings settings,
            HeapPanel heap,
            IciclePanel icicle,
            RunData runData,
            ObjectSelection objects) {

        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;

        this.heapLayout = heapLayout;
        this.settings = settings;

        changes = new UiAction(
                        "Show changes", () -> viewState.change(options -> options.withChanges(!options.changes())))
                .key("C")
                .icon("changes")
                .checked(() -> viewState.options().changes());
        pin = new UiAction("Compare with this safepoint", this::togglePin)
                .key("P")
                .icon("pin")
                .checked(() -> viewState.pinned() != null);
        zoomIn = new UiAction("Zoom in", () -> {
                    if (viewState.picture().isIcicle()) {
                        icicle.zoom(true);
                    } else {
                        heap.zoom(true);
                    }
                })
                .key("typed +")
                .icon("zoom-in");
        zoomOut = new UiAction("Zoom out", () -> {
                    if (viewState.picture().showsObjects()) {
                        viewState.show(MainPicture.TILES);
                    } else if (viewState.picture().isIcicle()) {
                        icicle.zoom(false);
                    } else {
                        heap.zoom(false);
                    }
                })
                .key("typed -")
                .icon("zoom-out");
        fit = new UiAction("Fit", () -> {
                    viewState.zoomTo(List.of());
                    heapLayout.fit();
                })
                .key("F")
                .icon("fit");

        changesButton = changes.button();
        this.runData = runData;
        timeTools = List.of(changesButton, pin.button());
        tileTools = List.of(zoomOut.button(), zoomIn.button(), fit.button());
        pictures = List.of(
                showing("Holders", MainPicture.HOLDERS).when(objects::offersHolders),
                showing("Tiles", MainPicture.TILES),
                showing("Chart", MainPicture.CHART).when(runData::spansTime),
                showing("Objects", MainPicture.OBJECTS).when(objects::offersObjects),
                showing("Graph", MainPicture.GRAPH).when(objects::offersObjects),
                showing("Allocation", MainPicture.ALLOCATIONS)
                        .when(() -> !runData.allocationSites().isEmpty()),
                showing("Process", MainPicture.PROCESS)
                        .when(() -> !runData.processSamples().isEmpty()));
        switcher = Widgets.segments(pictures);
    }

    List<JComponent> tools() {
        return Stream.of(timeTools, tileTools, List.of(switcher))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void refresh() {

        changesUpdate.refresh();
        boolean tiles = viewState.picture() == MainPicture.TILES;
        tileTools.forEach(tool -> tool.setVisible(tiles));
        timeTools.forEach(tool -> tool.setVisible(tiles && runData.spansTime()));
    }

    private UiAction showing(String name, MainPicture picture) {
        return new UiAction(name, () -> viewState.show(picture)).checked(() -> viewState.picture() == picture);
    }

    private void nextPicture() {
        List<UiAction> possible = pictures.stream().filter(UiAction::isEnabled).toList();
        int shown = possible.indexOf(pictures.get(List.of(MainPicture.values()).indexOf(viewState.picture())));
        possible.get((shown + 1) % possible.size()).perform();
    }

    /** For the command palette. */
    List<UiAction> streams() {
        return cursor.frame().stream()
                .flatMap(frame -> frame.layouts().stream())
                .flatMap(space -> IntStream.range(0, space.streams().size())
                        .mapToObj(position -> new UiAction(
                                Printable.name(space.streams().get(position).name()) + " of "
                                        + Printable.name(space.name()),
                                () -> {
                                    viewState.show(MainPicture.TILES);
                                    heapLayout.showStream(space, position);
                                })))
                .toList();
    }

    private void showBaseline() {
        Frame pinned = viewState.pinned();
        String since = pinned == null ? "previous" : "#" + pinned.safepoint().index();
        changesButton.setText(viewState.options().changes() ? "Changes since " + since : "Changes");
    }

    void fill(MenuBuilder menu) {
        menu.add(pictures.toArray(UiAction[]::new))
                .add(new UiAction("Next picture", this::nextPicture).key("V"))
                .separator()
                .add(zoomIn, zoomOut, fit)
                .separator()
                .add(
                        changes,
                        pin,
                        new UiAction("Next stream", this::nextStream).key("S"),
                        new UiAction("Highlight the next kind", this::highlightNext).key("H"),
                        new UiAction("Same stream in every space", heapLayout::toggleLinked)
                                .checked(heapLayout::isLinked),
                        new UiAction("Classic palette", this::toggleClassic)
                                .checked(() -> viewState.options().classic()))
                .separator()
                .add(
                        new UiAction("Always show what is dead", () -> viewState.showGarbage(!viewState.showsGarbage()))
                                .key("D")
                                .checked(viewState::showsGarbage)
                                .when(() -> viewState.picture().showsObjects()),
                        new UiAction("Raw fields", () -> viewState.showRawFields(!viewState.showsRawFields()))
                                .key("R")
                                .checked(viewState::showsRawFields),
                        new UiAction("Hide values", () -> settings.setHidesValues(!settings.hidesValues()))
                                .key("menu H")
                                .checked(settings::hidesValues))
                .separator();
    }

    private void togglePin() {
        viewState.pin(viewState.pinned() == null ? cursor.frame().orElse(null) : null);
        viewState.change(options -> options.withChanges(options.changes() || viewState.pinned() != null));
    }

    private void toggleClassic() {
        viewState.change(options -> options.withClassic(!options.classic()));
        settings.setOn("classic", viewState.options().classic());
    }

    private void nextStream() {
        selection
                .activeSpace()
                .map(Space::layout)
                .filter(space -> !space.streams().isEmpty())
                .ifPresent(space -> heapLayout.showStream(
                        space,
                        (viewState.options().pick(space).stream() + 1)
                                % space.streams().size()));
    }

    private void highlightNext() {
        selection.activeSpace().ifPresent(space -> {
            ViewOptions.Pick pick = viewState.options().pick(space.layout());
            List<Integer> kinds =
                    Legend.of(new TileShading(space, viewState.options(), viewState.baseline()), true)
                            .entries()
                            .stream()
                            .map(Legend.Entry::kind)
                            .filter(kind -> kind != ViewOptions.NONE)
                            .toList();
            int next = kinds.indexOf(pick.highlight()) + 1;
            viewState.change(options -> options.with(
                    space.layout(),
                    new ViewOptions.Pick(
                            pick.stream(), pick.fill(), next < kinds.size() ? kinds.get(next) : ViewOptions.NONE)));
        });
    }
}
