package org.heapspy.session;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.Node;
import org.heapspy.browse.ObjectNode;
import org.heapspy.browse.PartNode;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapClass;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Sighting;
import org.heapspy.objects.ObjectView;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.source.FrozenHeap;
import org.heapspy.text.ObjectText;

/** The objects at the cursor, and which of them the user is looking at. An object stays selected when it moves. For the Swing thread. */
public final class ObjectSelection {
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final HeapWork work;
    private final FrozenObjects frozen;

    /** The safepoint at which an object of a running JVM was selected, or -1. At other safepoints the object is found by its trail. */
    private final Property<Long> selectedAt = new Property<>(-1L);

    private final Update freezeUpdate;
    private final Property<Optional<Several>> several = new Property<>(Optional.empty());
    private final Property<Optional<Node>> browsed = new Property<>(Optional.empty());
    private final Property<Integer> timesBrowsed = new Property<>(0);
    private final Update heapUpdate;
    private final Computed<Optional<HeapAnalysis>> analysis;
    private final Property<OptionalLong> identity = new Property<>(OptionalLong.empty());
    private final Property<Optional<Watch>> pointer = new Property<>(Optional.empty());
    private final Property<Boolean> hasListed = new Property<>(false);
    private final Property<Long> from = new Property<>(0L);
    private final Property<Map<Long, String>> picks = new Property<>(Map.of());

    @NotAnInput
    private int promptedAt = -1;

    /** A selection of more than one object. */
    public sealed interface Several {
        record OfClass(HeapClass type) implements Several {}

        record OfPart(HolderParts.Part part) implements Several {}

        /** The objects in a query's result. */
        record Found(BitSet objects) implements Several {}
    }

    /** The state that the Back action restores. */
    public record State(OptionalLong identity, long selectedAt, Optional<Several> several, Optional<Node> browsed) {
        public static final State NOTHING = new State(OptionalLong.empty(), -1, Optional.empty(), Optional.empty());
    }

    ObjectSelection(TimelineCursor cursor, ViewState viewState, HeapWork work, FrozenObjects frozen) {
        this.frozen = frozen;
        freezeUpdate = Update.onChange(frozen::walkable, heap -> heap.ifPresent(arrived -> readWhatIsInView()));
        this.work = work;
        heapUpdate = Update.onChange(work::realHeap, heap -> forgetWhatIsOfOneHeap());
        this.cursor = cursor;
        this.viewState = viewState;
        analysis = new Computed<>(() -> Inputs.read(this::snapshot).map(work::analysisOf));
    }

    public Optional<HeapSnapshot> snapshot() {
        return cursor.frame().map(Frame::objects);
    }

    public boolean hasObjects() {
        return Inputs.read(() -> snapshot().isPresent());
    }

    /** A runtime may list them only at some safepoints, and their views must not come and go. */
    public boolean offersObjects() {
        return hasObjects() || hasListed.get();
    }

    public boolean offersHolders() {
        return work.realHeap().isPresent() || hasListed.get();
    }

    public boolean canOpenTiles() {
        return hasObjects() || frozen.walkable().isPresent();
    }

    public Optional<HeapAnalysis> analysis() {
        return analysis.get();
    }

    /** Of the selected object, which may not be there at this safepoint. */
    public OptionalLong identity() {
        return Inputs.read(() -> {
            if (selectedAt.get() < 0 || selectedAt.get() == frozen.safepoint()) {
                return identity.get();
            }
            return sighting().filter(seen -> seen.safepoint() == frozen.safepoint() && seen.isThere()).stream()
                    .mapToLong(Sighting::address)
                    .findFirst();
        });
    }

    /** The latest sighting, up to the cursor, of the selected object of a running JVM. */
    public Optional<Sighting> sighting() {
        return Inputs.read(() -> frozen.trail().stream()
                .dropWhile(seen ->
                        seen.safepoint() != selectedAt.get() || !identity.get().equals(OptionalLong.of(seen.address())))
                .takeWhile(seen -> seen.safepoint() <= frozen.safepoint())
                .reduce((earlier, later) -> later));
    }

    public FrozenObjects frozen() {
        return frozen;
    }

    /** The first address in view, if the heap is too large to show whole. */
    public long from() {
        return from.get();
    }

    public void scrollTo(long address) {
        from.set(address);
    }

    public Map<Long, String> picks() {
        return picks.get();
    }

    public void select(HeapSnapshot heap, int object) {
        if (frozen.isSampled()) {
            // In a picture that is out of date, the address would be another object's.
            if (snapshot().filter(heap::equals).isEmpty()) {
                return;
            }
            selectedAt.set(frozen.safepoint());
            frozen.heap().ifPresent(jvm -> jvm.follow(heap.graph().address(object)));
        }
        several.set(Optional.empty());
        pointer.set(Optional.empty());
        identity.set(OptionalLong.of(heap.identity(object)));
    }

    /** A root, or a field of the selected object. */
    public void selectPointer(Watch watch) {
        pointer.set(Optional.of(watch));
    }

    /** The selected root or field, or else the selected object, if the source follows its objects. */
    public Optional<Watch> watched() {
        return Inputs.read(() -> pointer.get()
                .or(() -> identity.get().stream()
                        .filter(selected ->
                                selectedAt.get() < 0 && work.realHeap().isEmpty())
                        .<Watch>mapToObj(Watch.OfObject::new)
                        .findFirst()));
    }

    /** The heap at the cursor, if it is a simulation's or a runtime's, or once a stage of a Java heap's work is done. */
    public Optional<HeapAnalysis> analysisAfter(HeapWork.Stage stage) {
        return work.after(stage)
                .or(() -> analysis().filter(heap -> heap.snapshot().followsObjects()));
    }

    public HeapWork work() {
        return work;
    }

    public Optional<HeapClass> selectedClass() {
        return several().filter(Several.OfClass.class::isInstance).map(selected -> ((Several.OfClass) selected).type());
    }

    public Optional<HolderParts.Part> selectedPart() {
        return several().filter(Several.OfPart.class::isInstance).map(selected -> ((Several.OfPart) selected).part());
    }

    public Optional<Several> several() {
        return several.get();
    }

    public void select(Several objects) {
        clear();
        several.set(Optional.of(objects));
    }

    /** What the browser is to show above its other rows. */
    public Optional<Node> browsed() {
        return browsed.get();
    }

    public void browse(HolderParts.Part part) {
        select(new Several.OfPart(part));
        browse(new PartNode(part));
    }

    public void browse(HeapSnapshot heap, int object) {
        select(heap, object);
        browse(ObjectNode.at(heap.graph(), object));
    }

    /** Rises with each request to browse, even for the same node. The Back action does not change it. */
    public int timesBrowsed() {
        return timesBrowsed.get();
    }

    public State state() {
        return new State(identity.get(), selectedAt.get(), several.get(), browsed.get());
    }

    public void restore(State state) {
        identity.set(state.identity);
        pointer.set(Optional.empty());
        selectedAt.set(state.selectedAt);
        several.set(state.several);
        browsed.set(state.browsed);
    }

    /** The selected object at the cursor, or {@link ObjectGraph#NONE}. */
    public int object() {
        return snapshot()
                .flatMap(heap -> identity().stream().mapToObj(heap::find).findFirst())
                .orElse(ObjectGraph.NONE);
    }

    public void clear() {
        several.set(Optional.empty());
        identity.set(OptionalLong.empty());
        pointer.set(Optional.empty());
        selectedAt.set(-1L);
    }

    /** Selects it and shows it. Every picture of a real heap shows the selection in its own way. */
    public void reveal(HeapSnapshot heap, int object) {
        select(heap, object);
        if (work.realHeap().isEmpty() && viewState.picture() != MainPicture.GRAPH) {
            viewState.show(MainPicture.OBJECTS);
        }
    }

    /** Opens a tile into its objects, and tells whether the source has any. */
    public boolean open(Selection.Tile tile) {
        Optional<Extent> extent = snapshot()
                .map(heap -> heap.graph().extents())
                .or(() -> frozen.walkable().map(FrozenHeap::extents))
                .flatMap(extents -> extents.stream()
                        .filter(each -> each.hasTile(tile.spaceId(), tile.index()))
                        .findFirst());
        extent.ifPresent(found -> {
            clear();
            from.set(found.startOf(tile.index()));
            viewState.show(MainPicture.OBJECTS);
            frozen.readAround(from());
        });
        return extent.isPresent();
    }

    public void togglePick(HeapSnapshot heap, int object) {
        Map<Long, String> changed = new HashMap<>(picks());
        if (changed.remove(heap.identity(object)) == null) {
            changed.put(heap.identity(object), ObjectText.brief(heap, object));
        }
        picks.set(changed);
    }

    /** Stops playback where a lesson asks for a prediction, and forgets the picks of an earlier one. */
    void tick() {
        freezeUpdate.refresh();
        heapUpdate.refresh();
        if (snapshot().filter(RuntimeHeap.class::isInstance).isPresent()) {
            hasListed.set(true);
        }
        // A JVM that runs has only tiles to show.
        if (frozen.isSampled()
                && cursor.isFollowing()
                && cursor.canPauseVm()
                && viewState.picture().needsObjects()) {
            viewState.show(MainPicture.TILES);
        }
        LoadedFrame shown = cursor.shown();
        if (shown != null
                && ObjectView.promptOf(shown.frame().objects()) == CollectorState.Prompt.PREDICT
                && shown.position() != promptedAt) {
            promptedAt = shown.position();
            picks.set(Map.of());
            if (cursor.isMoving()) {
                cursor.pauseVm();
                cursor.moveTo(promptedAt);
            }
        }
    }

    private void browse(Node node) {
        browsed.set(Optional.of(node));
        timesBrowsed.set(timesBrowsed.get() + 1);
    }

    private void forgetWhatIsOfOneHeap() {
        viewState.zoomTo(List.of());
        browsed.set(Optional.empty());
        several.set(several.get().filter(Several.OfClass.class::isInstance));
    }

    private void readWhatIsInView() {
        long address = identity().orElse(from());
        if (!frozen.isReading()
                && frozen.walkable().stream()
                        .flatMap(heap -> heap.extents().stream())
                        .anyMatch(extent -> extent.has(address))
                && (identity().isPresent() || viewState.picture().showsObjects())) {
            frozen.readAround(address);
        }
    }
}
