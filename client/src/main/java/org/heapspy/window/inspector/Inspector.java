package org.heapspy.window.inspector;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Update;
import org.heapspy.session.Findings;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.FigureText;
import org.heapspy.text.Printable;
import org.heapspy.text.ScoreFigure;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.WatchActions;
import org.heapspy.window.kit.Widgets;

/** The panel beside the heap. It stacks sections on the selection, the collection, the space and the run. */
public final class Inspector extends ScrollingColumn implements View {
    private static final long serialVersionUID = 1;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient TileFacts tileFacts;
    private final FactList markerFacts = new FactList("Markers");
    private final FactList spaceFacts = new FactList("Space");
    private final FactList scoreFacts = new FactList("Score");
    private final FactList figureFacts = new FactList("Figures");
    private final transient Findings findings;
    private final transient Update figuresUpdate = new Update(this::showFigures);
    private final FactList runFacts = new FactList("Run");
    private final transient CollectionFacts collectionFacts;
    private final transient ObjectFacts objectFacts;
    private final transient PointerFacts pointerFacts;
    private final transient ClassFacts classFacts;
    private final transient HolderFacts holderFacts;
    private final transient SurvivorFacts survivorFacts;
    private final transient ViewState viewState;
    private final transient Update runUpdate = new Update(this::showRun);

    private final transient Update safepointUpdate = new Update(this::showSafepoint);

    public Inspector(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ObjectSelection objects,
            ViewState viewState,
            Findings findings,
            WatchActions watches,
            Tasks tasks,
            BooleanSupplier hidesValues) {
        super(new MigLayout("insets 0, fillx, gap 0, wrap, hidemode 3", "[fill, 0:0:, grow]"));
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        tileFacts = new TileFacts(runData, cursor, selection, viewState, tasks);
        this.viewState = viewState;
        this.findings = findings;
        collectionFacts = new CollectionFacts(runData, cursor);
        objectFacts = new ObjectFacts(objects, viewState, tasks, hidesValues);
        pointerFacts = new PointerFacts(watches, tasks);
        holderFacts = new HolderFacts(objects);
        classFacts = new ClassFacts(objects, tasks);
        survivorFacts = new SurvivorFacts(cursor, selection, viewState, objects.frozen());
        Stream.of(
                        holderFacts.list,
                        classFacts.list,
                        objectFacts.list,
                        pointerFacts.list,
                        survivorFacts.list,
                        tileFacts.list,
                        markerFacts,
                        collectionFacts.list,
                        spaceFacts,
                        figureFacts,
                        scoreFacts,
                        runFacts)
                .forEach(this::add);
        scoreFacts.setVisible(runData.isSimulated());

        Widgets.named("Inspector", this);
    }

    private void showFigures() {
        Map<Figure, Double> figures = findings.figures();
        figureFacts.setVisible(runData.hasCollections() && !runData.isSimulated() && !figures.isEmpty());
        figureFacts.show(
                selection.time() == null ? "Whole run" : "Selected range",
                figures.entrySet().stream()
                        .map(figure -> Fact.of(
                                FigureText.nameOf(figure.getKey()), FigureText.of(figure.getKey(), figure.getValue())))
                        .toList());
    }

    private void showRun() {
        Run run = runData.run();
        List<Fact> facts = new ArrayList<>(List.of(Fact.paragraph(run.generalInfo()), Fact.of("Format", run.format())));
        runData.facts().forEach((label, value) -> facts.add(Fact.wrappedIfLong(label, value)));
        runFacts.show(run.name().isBlank() ? "Run" : run.name(), facts);
    }

    @Override
    public void refresh() {
        tileFacts.list.setVisible(showsTiles());
        classFacts.refresh();
        holderFacts.refresh();
        objectFacts.list.setVisible(!classFacts.list.isVisible()
                && !holderFacts.list.isVisible()
                && (viewState.picture().showsObjects() || objectFacts.isOfRealObject()));
        if (objectFacts.list.isVisible()) {
            objectFacts.refresh();
        }
        pointerFacts.list.setVisible(objectFacts.list.isVisible() && pointerFacts.hasPointers());
        if (pointerFacts.list.isVisible()) {
            pointerFacts.refresh();
        }
        survivorFacts.refresh();
        tileFacts.refresh();
        collectionFacts.refresh();
        figuresUpdate.refresh();
        runUpdate.refresh();
        safepointUpdate.refresh();
    }

    private void showSafepoint() {
        Space active = selection.activeSpace().filter(space -> showsTiles()).orElse(null);
        BitSet markers = selection.markers(active == null ? -1 : active.id());

        cursor.frame()
                .map(Frame::narration)
                .ifPresent(narration -> scoreFacts.show(
                        "So far",
                        ScoreFigure.ALL.stream()
                                .map(figure -> Fact.of(figure.name(), figure.textOf(narration.score())))
                                .toList()));
        spaceFacts.setVisible(active != null);
        markerFacts.setVisible(!markers.isEmpty());
        if (active != null) {
            showSpace(active);
            showMarkers(active, markers);
        }
    }

    private boolean showsTiles() {
        return !runData.run().spaces().isEmpty() && viewState.picture() == MainPicture.TILES;
    }

    private void showMarkers(Space space, BitSet markers) {
        List<Fact> facts = new ArrayList<>();
        for (int position = 0; position < space.streams().size(); position++) {
            facts.add(Fact.of(TileFacts.labelOf(space, position), sumOver(markers, space, position)));
        }
        facts.add(Fact.paragraph("A marked tile has a corner turned down."));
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
                : amountOf(stream, IntStream.of(values).summaryStatistics());
        return missing == 0 ? sum : sum + " (" + TileText.NO_DATA + " for " + Counts.text(missing, "tile") + ")";
    }

    private static String amountOf(StreamLayout stream, IntSummaryStatistics values) {
        return (stream.hasSum() || values.getCount() == 0
                        ? Counts.text(values.getSum())
                        : Counts.text(values.getMin()) + " to " + Counts.text(values.getMax()))
                + stream.suffix();
    }

    private static String countNames(StreamLayout stream, IntStream values) {
        long[] counts = new long[stream.enumNames().size()];
        values.filter(value -> value >= 0 && value < counts.length).forEach(value -> counts[value]++);
        return TileText.summary(stream, counts);
    }

    private void showSpace(Space space) {
        List<Fact> facts = new ArrayList<>(List.of(Fact.of("Tiles", Counts.text(space.tiles()))));
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            facts.add(new Fact(
                    Printable.name(stream.name()),
                    TileText.summary(stream, space.streams().get(position).summary()),
                    null,
                    stream.isEnum()));
        }
        facts.add(Fact.paragraph(holdsNarration(space) ? "" : requireNonNullElse(space.info(), "")));
        spaceFacts.show(
                space.layout().name().isBlank()
                        ? "Space " + space.id()
                        : space.layout().name(),
                facts);
    }

    /** Whether the space's info only repeats the caption and the score. The simulator puts them there for GCspy clients. */
    private boolean holdsNarration(Space space) {
        return cursor.frame()
                .filter(frame ->
                        frame.narration() != null && frame.spaces().get(0).id() == space.id())
                .isPresent();
    }
}
