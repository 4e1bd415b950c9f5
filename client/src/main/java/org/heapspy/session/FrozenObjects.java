package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.heapspy.model.Frame;
import org.heapspy.model.Sighting;
import org.heapspy.model.Survival;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.text.FreezeText;
import org.jspecify.annotations.Nullable;

/** Reads a frozen VM's objects into its frame. A small heap is read whole at once. A large one is read a tile at a time, or whole on request. For the Swing thread. */
public final class FrozenObjects {
    /** More would take seconds, and as much temporary space, at every step. */
    private static final long MOST_BYTES_UNASKED = 512 << 20;

    private static final int SURVIVALS_KEPT = 50;

    private final SourceReader reader;
    private final TimelineCursor cursor;
    private final Tasks tasks;
    private final Property<Map<Long, Survival>> survivals = new Property<>(Map.of());
    private final Update update = Update.onChange(this::heap, frozen -> frozen.ifPresent(this::arrived));

    @NotAnInput
    private @Nullable Task reading;

    @NotAnInput
    private long lastArrival = -1;

    FrozenObjects(SourceReader reader, TimelineCursor cursor, Tasks tasks) {
        this.reader = reader;
        this.cursor = cursor;
        this.tasks = tasks;
    }

    /** Whether the source is a VM whose memory is read. */
    public boolean isSampled() {
        return Inputs.read(() -> reader.heapWalker().isPresent());
    }

    /** Present while the cursor is at the safepoint at which the VM is frozen. */
    public Optional<FrozenHeap> heap() {
        return Inputs.read(() -> reader.heapWalker()
                .filter(walker -> reader.state() == RunState.PAUSED)
                .flatMap(HeapWalker::frozenHeap)
                .filter(heap -> heap.safepoint() == safepoint()));
    }

    public boolean isReading() {
        return Inputs.read(() -> reading != null && !reading.isFinished());
    }

    public boolean canReadAll() {
        return walkable().isPresent() && !isReading() && !hasAll();
    }

    public void readAll() {
        int position = cursor.position();
        walkable()
                .ifPresent(heap -> reading = tasks.startUnasked("Reading the objects", progress -> {
                    Frame frame = heap.copy(progress::reached).frame();
                    return () -> reader.run().keepSnapshot(position, frame);
                }));
    }

    /** What to tell a user who finds no objects at the cursor. */
    public String whyNoObjects() {
        if (isReading()) {
            return "Reading the objects…";
        }
        return heap().map(heap -> heap.obstacle()
                        .map(FreezeText::of)
                        .orElse("Zoom into a tile for its objects, or press \"Read all objects\"."))
                .orElse(
                        isSampled()
                                ? "Objects are read while the JVM is frozen. Press Space."
                                : "This safepoint has no objects.");
    }

    /** Of the collection that ends at the cursor. */
    public Optional<Survival> survival() {
        return Inputs.read(() -> Optional.ofNullable(survivals.get().get(safepoint())));
    }

    List<Sighting> trail() {
        return Inputs.read(() -> reader.heapWalker().map(HeapWalker::trail).orElse(List.of()));
    }

    /** Of the frame on show, or -1. */
    public long safepoint() {
        return Inputs.read(
                () -> cursor.frame().map(frame -> frame.safepoint().index()).orElse(-1L));
    }

    Optional<FrozenHeap> walkable() {
        return heap().filter(heap -> heap.obstacle().isEmpty());
    }

    boolean hasAll() {
        return Inputs.read(
                () -> cursor.frame().flatMap(reader.run()::snapshotOf).isPresent());
    }

    /** Reads the tile that has an address, unless all objects are there already. */
    void readAround(long address) {
        int position = cursor.position();
        walkable()
                .filter(heap -> !hasAll())
                .ifPresent(heap -> tasks.startUnasked("Reading the tile", progress -> {
                    Frame frame = heap.withObjectsAround(address);
                    return () -> {
                        LoadedFrame newest = requireNonNull(reader.newest());

                        if (newest.position() == position
                                && reader.run().snapshotOf(newest.frame()).isEmpty()) {
                            reader.run().keepSnapshot(position, frame);
                        }
                    };
                }));
    }

    void tick() {
        update.refresh();
    }

    private void arrived(FrozenHeap heap) {
        if (heap.safepoint() == lastArrival || heap.obstacle().isPresent()) {
            return;
        }
        lastArrival = heap.safepoint();
        if (heap.usedBytes() <= MOST_BYTES_UNASKED) {
            readAll();
        }
        tasks.startUnasked("Following the survivors", progress -> {
            Optional<Survival> survival = heap.survival(progress::reached);
            return () -> survival.ifPresent(found -> keep(heap.safepoint(), found));
        });
    }

    private void keep(long safepoint, Survival survival) {
        NavigableMap<Long, Survival> kept = new TreeMap<>(survivals.get());
        kept.put(safepoint, survival);
        if (kept.size() > SURVIVALS_KEPT) {
            kept.pollFirstEntry();
        }
        survivals.set(kept);
    }
}
