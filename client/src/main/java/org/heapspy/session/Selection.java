package org.heapspy.session;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Space;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.jspecify.annotations.Nullable;

/** The tile, the markers and the time range that all views share. They stay across safepoints. For the Swing thread. */
public final class Selection {
    private static final BitSet NO_MARKERS = new BitSet();

    public record Tile(int spaceId, int index) {}

    private final RunData runData;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final Property<Optional<Tile>> tile = new Property<>(Optional.empty());
    private final Property<Optional<Tile>> hovered = new Property<>(Optional.empty());
    private final Property<Optional<Span>> time = new Property<>(Optional.empty());
    private final Property<Optional<Span>> lit = new Property<>(Optional.empty());
    private final Property<Map<Integer, BitSet>> markers = new Property<>(Map.of());

    Selection(RunData runData, TimelineCursor cursor, ViewState viewState) {
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
    }

    /** The space of the selected tile, or else the leading one. */
    public Optional<Space> activeSpace() {
        return Inputs.read(() -> cursor.frame()
                .map(frame -> Optional.ofNullable(tile())
                        .flatMap(selected -> frame.space(selected.spaceId()))
                        .orElseGet(() -> viewState.options().leadingSpace(frame, null))));
    }

    /** The selected time range, or else the whole run. */
    public Span timeRange() {
        Span whole = runData.span();
        Span range = time();
        return range == null || range.to() <= whole.from()
                ? whole
                : new Span(Math.max(whole.from(), range.from()), range.to());
    }

    /** The part of the index that is in the selected time range, or else all of it. */
    public RunIndex index() {
        return Inputs.read(() -> runData.index().limitedTo(time()));
    }

    public @Nullable Tile tile() {
        return tile.get().orElse(null);
    }

    public void select(@Nullable Tile selected) {
        tile.set(Optional.ofNullable(selected));
    }

    public @Nullable Tile hovered() {
        return hovered.get().orElse(null);
    }

    public void hover(@Nullable Tile under) {
        hovered.set(Optional.ofNullable(under));
    }

    public @Nullable Span time() {
        return time.get().orElse(null);
    }

    public void setTime(@Nullable Span range) {
        time.set(Optional.ofNullable(range));
    }

    /** The highlighted part of the run that a finding is about. Unlike the time range, it does not filter any view. */
    public Optional<Span> lit() {
        return lit.get();
    }

    public void light(@Nullable Span stretch) {
        lit.set(Optional.ofNullable(stretch));
    }

    /** The caller must not change it. A change makes a new set, so identity tells whether there has been one. */
    public BitSet markers(int spaceId) {
        return Inputs.read(() -> markers.get().getOrDefault(spaceId, NO_MARKERS));
    }

    public boolean hasMarkers() {
        return markers.get().values().stream().anyMatch(marked -> !marked.isEmpty());
    }

    /** Replaces a space's markers by {@code base} with a range added or taken away. */
    public void mark(int spaceId, BitSet base, Span tiles, boolean marked) {
        var changed = (BitSet) base.clone();
        changed.set(tiles.from(), tiles.to(), marked);
        var all = new HashMap<>(markers.get());
        all.put(spaceId, changed);
        markers.set(all);
    }

    void copyFrom(Selection other) {
        tile.set(other.tile.get());
        markers.set(other.markers.get());
    }

    public void clearMarkers() {
        markers.set(Map.of());
    }
}
