package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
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

/** Reads the objects of a VM that is held, into its frame: a small heap's at once, and a large one's by the tile or when asked. For the Swing thread. */
public final class FrozenObjects {
    /** More would take seconds, and as much temporary space, at every step. */
    private static final long MOST_BYTES_UNASKED = 512 << 20;

    private static final int SURVIVALS_KEPT = 50;

    private final SourceReader reader;
    private final TimelineCursor cursor;
    private final Tasks tasks;
    private final Property<Map<Long, Survival>> survivals = new Property<>(Map.of());
    private final Update update = Update.onChange(this::hold, hold -> hold.ifPresent(this::arrived));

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

    /** Present while the cursor is at the safepoint at which the VM is held. */
    public Optional<FrozenHeap> hold() {
        return Inputs.read(() -> reader.heapWalker()
                .filter(walker -> reader.state() == RunState.PAUSED)
                .flatMap(HeapWalker::held)
                .filter(held -> held.safepoint() == safepoint()));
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
                .ifPresent(held -> reading = tasks.startUnasked("Reading the objects", progress -> {
                    Frame frame = held.withObjects(progress::reached);
                    return () -> reader.keepObjects(position, frame);
                }));
    }

    /** What to tell a user who finds no objects at the cursor. */
    public String whyNoObjects() {
        if (isReading()) {
            return "Reading the objects…";
        }
        return hold().map(held -> held.obstacle()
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
        return hold().filter(held -> held.obstacle().isEmpty());
    }

    boolean hasAll() {
        return Inputs.read(() -> cursor.frame()
                .map(Frame::objects)
                .filter(graph -> !graph.isExcerpt())
                .isPresent());
    }

    /** Reads the tile that has an address, unless all objects are there already. */
    void readAround(long address) {
        int position = cursor.position();
        walkable()
                .filter(held -> !hasAll())
                .ifPresent(held -> tasks.startUnasked("Reading the tile", progress -> {
                    Frame frame = held.withObjectsAround(address);
                    return () -> {
                        LoadedFrame newest = requireNonNull(reader.newest());
                        ObjectGraph known = newest.frame().objects();
                        if (newest.position() == position && (known == null || known.isExcerpt())) {
                            reader.keepObjects(position, frame);
                        }
                    };
                }));
    }

    void tick() {
        update.refresh();
    }

    private void arrived(FrozenHeap held) {
        if (held.safepoint() == lastArrival || held.obstacle().isPresent()) {
            return;
        }
        lastArrival = held.safepoint();
        if (held.usedBytes() <= MOST_BYTES_UNASKED) {
            readAll();
        }
        tasks.startUnasked("Following the survivors", progress -> {
            Optional<Survival> survival = held.survival(progress::reached);
            return () -> survival.ifPresent(found -> keep(held.safepoint(), found));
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
