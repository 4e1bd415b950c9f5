package org.heapspy.window.heap;

import java.awt.Color;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JColorChooser;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.ViewState;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The line above a space: its name, its stream chooser, its menu and its summary. */
final class SpaceHeader extends JPanel {
    private static final long serialVersionUID = 1;

    private final transient ViewState viewState;
    private final transient BreakpointMaker breakpointMaker;
    private final transient HeapLayout heapLayout;
    private final AbstractButton collapse;
    private final AbstractButton restore;
    private final JLabel name = Widgets.bold(Widgets.label("Space name"));
    private final JLabel summary;
    private final Chooser streams;
    private final transient Update iconUpdate = new Update(this::showIcons);
    private final transient Property<SpaceLayout> shown;

    SpaceHeader(ViewState viewState, BreakpointMaker breakpointMaker, HeapLayout heapLayout, SpaceLayout space) {
        super(new MigLayout("insets 0, gap 4, aligny center, hidemode 3"));
        this.viewState = viewState;
        this.breakpointMaker = breakpointMaker;
        this.heapLayout = heapLayout;
        shown = new Property<>(space);
        setOpaque(false);
        collapse = new UiAction("Collapse or expand " + space.name(), () -> heapLayout.toggleCollapsed(space.id()))
                .icon("expanded")
                .button();
        restore = new UiAction("Show all spaces", this::toggleAlone)
                .icon("restore")
                .button();
        streams = Widgets.chooser(
                "Stream of " + space.name(), position -> heapLayout.showStream(spaceLayout(), position));
        Widgets.styled(
                "background: $heapspy.canvas; buttonBackground: $heapspy.canvas; borderColor: $heapspy.canvas; padding: 1,4,1,0; minimumWidth: 0",
                streams);
        streams.setToolTipText("The stream that colours the tiles");
        summary = Widgets.quiet(Widgets.label("Summary of " + space.name()));
        add(collapse);
        add(name, "wmax 260, gapright 6");
        add(streams);
        add(Widgets.menuButton("Options of " + space.name(), "more", this::menuItems));
        add(restore, "gapleft 0");
        add(summary, "wmin 0, wmax 420, gapleft 4, shrinkprio 200");
    }

    void show(Space space, String whereInView) {
        shown.set(space.layout());
        int position = viewState.options().pick(spaceLayout()).stream();
        name.setText(
                spaceLayout().name().isBlank()
                        ? "Space " + spaceLayout().id()
                        : Printable.line(spaceLayout().name()));
        name.setToolTipText(name.getText());
        streams.setItems(
                spaceLayout().streams().stream().map(StreamLayout::name).toList(), position);
        streams.fitToChoice();
        streams.setVisible(spaceLayout().streams().size() > 1);
        String text = position == ViewOptions.NONE ? "This space has no streams" : summaryOf(space);
        summary.setText(Stream.of(
                        spaceLayout().streams().size() == 1
                                ? Printable.name(spaceLayout().streams().get(0).name())
                                : "",
                        text,
                        TileText.accuracy(space),
                        whereInView)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · ")));
        iconUpdate.refresh();
    }

    private SpaceLayout spaceLayout() {
        return shown.get();
    }

    private void showIcons() {
        boolean collapsed =
                Inputs.read(() -> heapLayout.isCollapsed(spaceLayout().id()));
        collapse.setIcon(Widgets.icon(collapsed ? "collapsed" : "expanded"));
        restore.setVisible(viewState.options().only() != ViewOptions.NONE);
    }

    private void toggleAlone() {
        viewState.change(options -> options.withOnly(
                options.only() == ViewOptions.NONE ? spaceLayout().id() : ViewOptions.NONE));
    }

    private String summaryOf(Space space) {
        int position = viewState.options().summarised(spaceLayout());
        return position == ViewOptions.NONE
                ? ""
                : TileText.summary(
                        spaceLayout().streams().get(position),
                        space.streams().get(position).summary());
    }

    private List<JComponent> menuItems() {
        ViewOptions.Pick pick = viewState.options().pick(spaceLayout());
        var fill = new JMenu("Fill level from");
        fill.add(new UiAction("Nothing", () -> viewState.change(options -> options.filling(linked(), null)))
                .checked(() -> pick.fill() == ViewOptions.NONE)
                .menuItem());
        for (StreamLayout stream : spaceLayout().streams()) {
            fill.add(new UiAction(
                            stream.name(), () -> viewState.change(options -> options.filling(linked(), stream.name())))
                    .checked(() -> spaceLayout().positionOf(stream.id()) == pick.fill())
                    .when(() -> !stream.isEnum())
                    .menuItem());
        }
        boolean hasStream = pick.stream() != ViewOptions.NONE;
        boolean hasColour = hasStream
                && (viewState.options().classic()
                        || !spaceLayout().streams().get(pick.stream()).isEnum());
        return List.of(
                new UiAction("Show this space alone", this::toggleAlone)
                        .checked(() -> viewState.options().only() != ViewOptions.NONE)
                        .menuItem(),
                fill,
                new UiAction("Choose the colour…", () -> chooseColour(pick.stream()))
                        .when(() -> hasColour)
                        .menuItem(),
                new UiAction("Use the source's colour", () -> setColour(pick.stream(), null))
                        .when(() -> hasColour)
                        .menuItem(),
                new UiAction("Break on the summary…", () -> breakpointMaker.askForThreshold(this, spaceLayout()))
                        .when(() -> hasStream)
                        .menuItem());
    }

    private void chooseColour(int position) {
        Color chosen = JColorChooser.showDialog(
                this, "Colour of the stream", new Color(viewState.options().colour(spaceLayout(), position)), false);
        if (chosen != null) {
            setColour(position, chosen.getRGB() & Rgb.MASK);
        }
    }

    private void setColour(int position, @Nullable Integer rgb) {
        String stream = spaceLayout().streams().get(position).name();
        for (SpaceLayout space : linked()) {
            IntStream.range(0, space.streams().size())
                    .filter(at -> space.streams().get(at).name().equals(stream))
                    .forEach(at -> viewState.change(options -> options.withColour(space, at, rgb)));
        }
    }

    private List<SpaceLayout> linked() {
        return heapLayout.linkedTo(spaceLayout());
    }
}
