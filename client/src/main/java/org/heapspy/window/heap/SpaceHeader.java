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
import org.heapspy.paint.Rgb;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The line above a space: its name, its stream chooser, its menu and its summary. */
final class SpaceHeader extends JPanel {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final transient HeapLayout arrangement;
    private final AbstractButton collapse;
    private final AbstractButton maximise;
    private final JLabel name = Widgets.bold(Widgets.label("Space name"));
    private final JLabel summary;
    private final Chooser streams;
    private final transient Watch state = new Watch();
    private transient SpaceLayout layout;

    SpaceHeader(Session session, HeapLayout arrangement, SpaceLayout space) {
        super(new MigLayout("insets 0, gap 4, aligny center, hidemode 3"));
        this.session = session;
        this.arrangement = arrangement;
        layout = space;
        setOpaque(false);
        collapse = new UiAction("Collapse or expand " + space.name(), () -> arrangement.toggleCollapsed(space.id()))
                .icon("expanded")
                .button();
        maximise = new UiAction(
                        "Maximise or restore " + space.name(),
                        () -> session.choose(choices ->
                                choices.withOnly(choices.only() == ViewOptions.NONE ? space.id() : ViewOptions.NONE)))
                .icon("maximise")
                .button();
        streams = Widgets.chooser(
                "Stream of " + space.name(), position -> arrangement.showStream(session, layout, position));
        summary = Widgets.quiet(Widgets.label("Summary of " + space.name()));
        add(collapse);
        add(name, "wmax 260, gapright 6");
        add(streams);
        add(Widgets.menuButton("Options of " + space.name(), "more", this::options));
        add(maximise, "gapleft 0");
        add(summary, "wmin 0, wmax 420, gapleft 4, shrinkprio 200");
    }

    void show(Space space, String whereInView) {
        layout = space.layout();
        int position = session.choices().pick(layout).stream();
        name.setText(layout.name().isBlank() ? "Space " + layout.id() : Printable.line(layout.name()));
        name.setToolTipText(name.getText());
        streams.offer(layout.streams().stream().map(StreamLayout::name).toList(), position);
        streams.setVisible(position != ViewOptions.NONE);
        String text = position == ViewOptions.NONE ? "This space has no streams" : summaryOf(space);
        summary.setText(Stream.of(text, TileText.caveat(space), whereInView)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · ")));
        boolean collapsed = arrangement.collapsed.contains(layout.id());
        if (state.changed(collapsed, session.choices().only())) {
            collapse.setIcon(Widgets.icon(collapsed ? "collapsed" : "expanded"));
            maximise.setIcon(Widgets.icon(session.choices().only() == ViewOptions.NONE ? "maximise" : "restore"));
        }
    }

    private String summaryOf(Space space) {
        int position = session.choices().summarised(layout);
        return position == ViewOptions.NONE
                ? ""
                : TileText.summary(
                        layout.streams().get(position),
                        space.streams().get(position).summary());
    }

    private List<JComponent> options() {
        ViewOptions.Pick pick = session.choices().pick(layout);
        var fill = new JMenu("Fill level from");
        fill.add(new UiAction("Nothing", () -> session.choose(choices -> choices.filling(linked(), null)))
                .checked(() -> pick.fill() == ViewOptions.NONE)
                .menuItem());
        for (StreamLayout stream : layout.streams()) {
            fill.add(new UiAction(
                            stream.name(), () -> session.choose(choices -> choices.filling(linked(), stream.name())))
                    .checked(() -> layout.positionOf(stream.id()) == pick.fill())
                    .when(() -> !stream.isEnum())
                    .menuItem());
        }
        boolean hasStream = pick.stream() != ViewOptions.NONE;
        boolean hasColour = hasStream
                && (session.choices().classic()
                        || !layout.streams().get(pick.stream()).isEnum());
        return List.of(
                fill,
                new UiAction("Choose the colour…", () -> chooseColour(pick.stream()))
                        .when(() -> hasColour)
                        .menuItem(),
                new UiAction("Use the server's colour", () -> setColour(pick.stream(), null))
                        .when(() -> hasColour)
                        .menuItem(),
                new UiAction("Break on the summary…", () -> new BreakpointMaker(session).askForThreshold(this, layout))
                        .when(() -> hasStream)
                        .menuItem());
    }

    private void chooseColour(int position) {
        Color chosen = JColorChooser.showDialog(
                this, "Colour of the stream", new Color(session.choices().colour(layout, position)), false);
        if (chosen != null) {
            setColour(position, chosen.getRGB() & Rgb.MASK);
        }
    }

    private void setColour(int position, @Nullable Integer rgb) {
        String stream = layout.streams().get(position).name();
        for (SpaceLayout space : linked()) {
            IntStream.range(0, space.streams().size())
                    .filter(at -> space.streams().get(at).name().equals(stream))
                    .forEach(at -> session.choose(choices -> choices.withColour(space, at, rgb)));
        }
    }

    private List<SpaceLayout> linked() {
        return arrangement.linkedTo(session, layout);
    }
}
