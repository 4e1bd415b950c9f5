package org.heapspy.session;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.heapspy.timeline.Span;
import org.jspecify.annotations.Nullable;

/** The tile, the markers and the time range that all views share. They stay across safepoints. For the Swing thread. */
public final class Selection {
    private static final BitSet NO_MARKERS = new BitSet();

    public record Tile(int spaceId, int index) {}

    private @Nullable Tile tile;
    private @Nullable Tile hovered;
    private @Nullable Span time;
    private Map<Integer, BitSet> markers = Map.of();

    public @Nullable Tile tile() {
        return tile;
    }

    public void select(@Nullable Tile selected) {
        tile = selected;
    }

    public @Nullable Tile hovered() {
        return hovered;
    }

    public void hover(@Nullable Tile under) {
        hovered = under;
    }

    public @Nullable Span time() {
        return time;
    }

    public void setTime(@Nullable Span range) {
        time = range;
    }

    /** The caller must not change it. A change makes a new set, so identity tells whether there has been one. */
    public BitSet markers(int spaceId) {
        return markers.getOrDefault(spaceId, NO_MARKERS);
    }

    public boolean hasMarkers() {
        return markers.values().stream().anyMatch(marked -> !marked.isEmpty());
    }

    /** Replaces a space's markers by {@code base} with a range added or taken away. */
    public void mark(int spaceId, BitSet base, Span tiles, boolean marked) {
        var changed = (BitSet) base.clone();
        changed.set(tiles.from(), tiles.to(), marked);
        markers = new HashMap<>(markers);
        markers.put(spaceId, changed);
    }

    public void clearMarkers() {
        markers = Map.of();
    }
}
