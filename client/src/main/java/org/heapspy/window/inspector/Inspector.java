package org.heapspy.window.inspector;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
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
import org.heapspy.session.LoadedFrame;
import org.heapspy.session.Session;
import org.heapspy.sim.NarrationText;
import org.heapspy.text.Measure;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** The selected or hovered tile, the markers, the space and the run. */
public final class Inspector extends ScrollingColumn implements View {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final transient TileFacts tileFacts;
    private final FactList markerFacts = new FactList("Markers");
    private final FactList spaceFacts = new FactList("Space");
    private final FactList scoreFacts = new FactList("Score");
    private final FactList runFacts = new FactList("Run");
    private final FactList collectionFacts = new FactList("Collection");
    private final transient Watch runInputs = new Watch();

    private final transient Watch spaceInputs = new Watch();

    public Inspector(Session session) {
        super(new MigLayout("insets 0, fillx, gap 0, wrap, hidemode 3", "[fill, 0:0:, grow]"));
        this.session = session;
        tileFacts = new TileFacts(session);
        Stream.of(tileFacts.list, markerFacts, collectionFacts, spaceFacts, scoreFacts, runFacts)
                .forEach(this::add);
        scoreFacts.setVisible(session.isNarrated());
        tileFacts.list.setVisible(!session.run().spaces().isEmpty());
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
                                        : NumberText.duration(known.pauseMicros()))));
    }

    @Override
    public void refresh() {
        LoadedFrame shown = session.cursor().shown();
        Space active = session.activeSpace().orElse(null);
        BitSet markers = session.selection().markers(active == null ? -1 : active.id());
        tileFacts.refresh();
        if (runInputs.changed(session.facts())) {
            showRun(session.facts());
        }
        if (spaceInputs.changed(shown, active, markers)) {
            showCollection(shown == null ? Readings.NONE : shown.frame().readings());
            session.frame()
                    .filter(frame -> session.isNarrated())
                    .flatMap(NarrationText::of)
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

    private void showMarkers(Space space, BitSet markers) {
        List<FactList.Fact> facts = new ArrayList<>();
        for (int position = 0; position < space.streams().size(); position++) {
            facts.add(FactList.Fact.of(TileFacts.labelOf(space, position), sumOver(markers, space, position)));
        }
        facts.add(FactList.Fact.paragraph("A marked tile has a corner turned down."));
        markerFacts.show(Counts.text(markers.cardinality(), "marked tile"), facts);
    }

    private static String sumOver(BitSet markers, Space space, int position) {
        StreamLayout stream = space.layout().streams().get(position);
        StreamData data = space.streams().get(position);
        int[] used = markers.stream()
                .filter(tile -> tile < space.tiles() && space.isUsed(tile))
                .toArray();
        int[] values = IntStream.of(used).filter(data::has).map(data::value).toArray();
        int missing = used.length - values.length;
        if (values.length == 0 && missing > 0) {
            return TileText.NO_DATA;
        }
        String sum = stream.isEnum()
                ? countNames(stream, IntStream.of(values))
                : Counts.text(IntStream.of(values).asLongStream().sum()) + stream.suffix();
        return missing == 0 ? sum : sum + " (" + TileText.NO_DATA + " for " + Counts.text(missing, "tile") + ")";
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
                session.isNarrated() && space.id() == 0 ? "" : info));
        spaceFacts.show(
                space.layout().name().isBlank()
                        ? "Space " + space.id()
                        : space.layout().name(),
                facts);
    }
}
