package org.heapspy.window.inspector;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Shading;
import org.heapspy.session.Lane;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.session.Shown;
import org.heapspy.sim.Narration;
import org.heapspy.text.Figures;
import org.heapspy.text.Measure;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.Column;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The selected or hovered tile, the markers, the space and the run. */
public final class Inspector extends Column implements View {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final FactList tileFacts = new FactList("Tile");
    private final FactList markerFacts = new FactList("Markers");
    private final FactList spaceFacts = new FactList("Space");
    private final FactList scoreFacts = new FactList("Score");
    private final FactList runFacts = new FactList("Run");
    private final FactList collectionFacts = new FactList("Collection");
    private final transient Watch runInputs = new Watch();
    private final Magnifier magnifier;
    private final transient Map<Integer, Sparkline> sparklines = new HashMap<>();
    private final transient Trail trail;
    private final transient Lane<Trail.Values> lane;
    private final transient Watch inputs = new Watch();
    private final transient Watch trailInputs = new Watch();
    private final transient Watch spaceInputs = new Watch();
    private transient Trail.@Nullable Values recent;

    public Inspector(Session session) {
        super(new MigLayout("insets 0, fillx, gap 0, wrap, hidemode 3", "[fill, 0:0:, grow]"));
        this.session = session;
        magnifier = new Magnifier(session.selection());
        trail = new Trail(session.timeline());
        lane = session.lane("tile's history", values -> recent = values);
        Stream.of(tileFacts, markerFacts, collectionFacts, spaceFacts, scoreFacts, runFacts)
                .forEach(this::add);
        scoreFacts.setVisible(session.isNarrated());
        tileFacts.setVisible(!session.run().spaces().isEmpty());
        Widgets.named("Inspector", this);
    }

    private void showRun(Map<String, String> known) {
        Run run = session.run();
        List<FactList.Fact> facts = new ArrayList<>(
                List.of(FactList.Fact.paragraph(run.generalInfo()), FactList.Fact.of("Format", run.format())));
        known.forEach((label, value) -> facts.add(FactList.Fact.fixed(
                label, Set.of(Run.OPENING_VIEW, Run.FILL, Run.FLAGS_FOR_MORE).contains(label) ? "" : value)));
        runFacts.show(run.name().isBlank() ? "Run" : run.name(), facts);
    }

    private void showCollection(Readings known) {
        collectionFacts.setVisible(!known.name().isEmpty() || (!known.cause().isEmpty() && !session.isNarrated()));
        collectionFacts.show(
                known.gcId() == Readings.UNKNOWN ? "This safepoint" : "GC(" + known.gcId() + ")",
                List.of(
                        FactList.Fact.paragraph(known.name()),
                        FactList.Fact.of("Cause", known.cause().isEmpty() ? "–" : known.cause()),
                        FactList.Fact.of(
                                "Pause",
                                known.pauseMicros() == Readings.UNKNOWN
                                        ? "–"
                                        : Figures.duration(known.pauseMicros()))));
    }

    @Override
    public void refresh() {
        Shown shown = session.playhead().shown();
        Selection.Tile selected = session.selection().tile();
        Selection.Tile tile = selected == null ? session.selection().hovered() : selected;
        Space active = session.activeSpace().orElse(null);
        BitSet markers = session.selection().markers(active == null ? -1 : active.id());
        if (shown != null && selected != null && trailInputs.changed(selected, shown.position())) {
            lane.submit(() -> trail.read(selected, shown.position()));
        }
        if (inputs.changed(shown, tile, selected, recent, markers, session.choices(), session.pinned())) {
            showTile(
                    tile == null || shown == null
                            ? null
                            : shown.frame().space(tile.spaceId()).orElse(null),
                    tile);
        }
        if (runInputs.changed(session.facts())) {
            showRun(session.facts());
        }
        if (spaceInputs.changed(shown, active, markers)) {
            showCollection(shown == null ? Readings.NONE : shown.frame().readings());
            session.frame()
                    .filter(frame -> session.isNarrated())
                    .flatMap(Narration::of)
                    .ifPresent(told -> scoreFacts.show(
                            "So far",
                            Measure.ALL.stream()
                                    .map(measure -> FactList.Fact.of(measure.name(), measure.textOf(told.score())))
                                    .toList()));
            spaceFacts.setVisible(active != null);
            markerFacts.setVisible(!markers.isEmpty());
            if (active != null) {
                showSpace(active);
                showMarkers(active, markers);
            }
        }
    }

    private void showTile(@Nullable Space space, Selection.@Nullable Tile tile) {
        if (space == null || tile == null) {
            tileFacts.show(
                    "No tile selected",
                    List.of(FactList.Fact.paragraph("Click a tile to follow it, or drag to mark a range.")));
            return;
        }
        int index = tile.index();
        String title = TileText.title(space.layout(), index);
        if (index >= space.tiles()) {
            tileFacts.show(
                    title,
                    List.of(FactList.Fact.paragraph(
                            "At this safepoint the space has only " + Counts.text(space.tiles(), "tile") + ".")));
            return;
        }
        magnifier.show(
                new Shading(space, session.choices(), session.baseline()),
                index,
                session.selection().markers(space.id()));
        List<FactList.Fact> facts = new ArrayList<>();
        facts.add(new FactList.Fact(
                "",
                (space.layout().tileNames().get(index).strip() + "\n"
                                + space.layout().blockInfo())
                        .strip(),
                magnifier));
        facts.add(FactList.Fact.paragraph(TileText.state(space, index)));
        for (int position = 0; position < space.streams().size(); position++) {
            String value = space.isUsed(index) ? TileText.value(space, position, index) : "–";
            facts.add(new FactList.Fact(
                    labelOf(space, position),
                    value,
                    tile.equals(session.selection().tile()) ? sparkline(space, position, tile) : null));
        }
        tileFacts.show(title, facts);
    }

    private Sparkline sparkline(Space space, int position, Selection.Tile tile) {
        Sparkline line = sparklines.computeIfAbsent(position, Sparkline::new);
        line.show(
                recent != null && recent.tile().equals(tile) ? recent.of(position) : new double[0],
                session.choices().colour(space.layout(), position),
                session.choices().theme());
        return line;
    }

    private void showMarkers(Space space, BitSet markers) {
        List<FactList.Fact> facts = new ArrayList<>();
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            StreamData data = space.streams().get(position);
            IntStream values = markers.stream()
                    .filter(tile -> tile < space.tiles() && space.isUsed(tile) && data.has(tile))
                    .map(data::value);
            facts.add(FactList.Fact.of(
                    labelOf(space, position),
                    stream.isEnum()
                            ? countNames(stream, values)
                            : Counts.text(values.asLongStream().sum()) + stream.suffix()));
        }
        facts.add(FactList.Fact.paragraph("A marked tile has a corner turned down."));
        markerFacts.show(Counts.text(markers.cardinality(), "marked tile"), facts);
    }

    private static String countNames(StreamLayout stream, IntStream values) {
        long[] counts = new long[stream.enumNames().size()];
        values.filter(value -> value >= 0 && value < counts.length).forEach(value -> counts[value]++);
        return TileText.summary(stream, counts);
    }

    private void showSpace(Space space) {
        List<FactList.Fact> facts = new ArrayList<>(List.of(FactList.Fact.of("Tiles", Counts.text(space.tiles()))));
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            facts.add(new FactList.Fact(
                    Printable.name(stream.name()),
                    TileText.summary(stream, space.streams().get(position).summary()),
                    null,
                    stream.isEnum()));
        }
        String info = requireNonNullElse(space.info(), "");
        // A simulation's narration has its own places, above the heap and below.
        facts.add(FactList.Fact.paragraph(
                session.isNarrated() && Narration.parse(info).isPresent() ? "" : info));
        spaceFacts.show(
                space.layout().name().isBlank()
                        ? "Space " + space.id()
                        : space.layout().name(),
                facts);
    }

    private static String labelOf(Space space, int position) {
        String label = TileText.label(space.layout().streams().get(position));
        return label.isBlank() ? "Stream " + position : label;
    }
}
