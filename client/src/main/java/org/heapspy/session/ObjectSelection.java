package org.heapspy.session;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapClass;
import org.heapspy.model.HeapSnapshot;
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

    /** The safepoint at which an object of a running JVM was selected, or -1. At any other it is known only by its trail. */
    private final Property<Long> selectedAt = new Property<>(-1L);

    private final Update freezeUpdate;
    private final Property<Optional<HeapClass>> selectedClass = new Property<>(Optional.empty());
    private final Computed<Optional<HeapAnalysis>> analysis;
    private final Property<OptionalLong> identity = new Property<>(OptionalLong.empty());
    private final Property<Long> from = new Property<>(0L);
    private final Property<Map<Long, String>> picks = new Property<>(Map.of());

    @NotAnInput
    private int promptedAt = -1;

    ObjectSelection(TimelineCursor cursor, ViewState viewState, HeapWork work, FrozenObjects frozen) {
        this.frozen = frozen;
        freezeUpdate = Update.onChange(frozen::walkable, heap -> heap.ifPresent(arrived -> readWhatIsInView()));
        this.work = work;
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

    /** The last that was seen, up to the cursor, of the selected object of a running JVM. */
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
        selectedClass.set(Optional.empty());
        identity.set(OptionalLong.of(heap.identity(object)));
    }

    public HeapWork work() {
        return work;
    }

    public Optional<HeapClass> selectedClass() {
        return selectedClass.get();
    }

    /** In a real heap, that lights the tiles of all that its instances retain. */
    public void selectClass(HeapClass type) {
        clear();
        selectedClass.set(Optional.of(type));
        work.realHeap().ifPresent(heap -> work.light(heap, ClassTotals.instancesOf(heap.graph(), type::covers)));
    }

    public void clear() {
        selectedClass.set(Optional.empty());
        identity.set(OptionalLong.empty());
        selectedAt.set(-1L);
    }

    /** Selects it and shows it: among a real heap's tiles, by lighting those of all that it retains. */
    public void reveal(HeapSnapshot heap, int object) {
        select(heap, object);
        Optional<HeapAnalysis> tiled = work.realHeap().filter(whole -> viewState.picture() == MainPicture.TILES);
        if (tiled.isPresent()) {
            work.light(tiled.get(), each -> each == object);
        } else if (viewState.picture() != MainPicture.GRAPH) {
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
        // A JVM that runs has only tiles to show.
        if (frozen.isSampled()
                && cursor.isFollowing()
                && cursor.canPauseVm()
                && viewState.picture().showsObjects()) {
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
