package org.heapspy.window.inspector;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Frame;
import org.heapspy.session.Selection;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Reads and caches the recent values of one tile. Not thread-safe. */
final class TileHistory {
    static final int LENGTH = 64;

    private final Timeline timeline;
    private final Timeline.Reader reader;
    private final Map<Integer, double[]> known = new HashMap<>();
    private Selection.@Nullable Tile tile;

    /** Each stream's value at each safepoint up to the cursor, or NaN where the tile had no value. */
    record Values(Selection.Tile tile, List<double[]> safepoints) {
        double[] of(int stream) {
            return safepoints.stream()
                    .mapToDouble(values -> stream < values.length ? values[stream] : Double.NaN)
                    .toArray();
        }
    }

    TileHistory(Timeline timeline) {
        this.timeline = timeline;
        reader = timeline.reader((space, stream) -> true);
    }

    Values read(Selection.Tile wanted, int cursor) throws IOException {
        var span = new Span(Math.max(timeline.span().from(), cursor - LENGTH + 1), cursor + 1);
        known.keySet().removeIf(position -> !wanted.equals(tile) || !span.has(position));
        tile = wanted;
        List<double[]> safepoints = new ArrayList<>();
        for (int position = span.from(); position < span.to(); position++) {
            double[] values = known.get(position);
            safepoints.add(values == null ? valuesIn(reader.readShared(position), wanted) : values);
            known.put(position, safepoints.get(safepoints.size() - 1));
        }
        return new Values(wanted, safepoints);
    }

    private static double[] valuesIn(Frame frame, Selection.Tile tile) {
        int index = tile.index();
        return frame.space(tile.spaceId()).filter(space -> index < space.tiles() && space.isUsed(index)).stream()
                .flatMap(space -> space.streams().stream())
                .mapToDouble(data -> data.has(index) ? data.value(index) : Double.NaN)
                .toArray();
    }
}
