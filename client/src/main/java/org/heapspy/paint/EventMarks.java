package org.heapspy.paint;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Limits;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;

/**
 * The colours along a run's time: its collections by scope or, for a GCspy server, its events. Where several share a
 * pixel, the one that is rarest in the range shows.
 */
public final class EventMarks {
    private static final List<GcCollection.Scope> SCOPES = List.of(GcCollection.Scope.values());
    private static final int FAILED = SCOPES.size();

    private EventMarks() {}

    /** A colour for each column, or {@link ViewOptions#NONE}. */
    public static int[] along(RunIndex index, TimeScale columns, Theme theme) {
        int[] kinds = showsEvents(index) ? events(index.frames(), columns) : collections(index, columns);
        return IntStream.of(kinds)
                .map(kind -> kind == ViewOptions.NONE ? kind : colourOf(index, kind, theme))
                .toArray();
    }

    /** It names only what occurs, since a source may know of many more events. */
    public static Legend legend(RunIndex index, ViewOptions options) {
        var kinds = new BitSet();
        (showsEvents(index)
                        ? index.frames().positions().map(index.frames()::event)
                        : index.collectionRows().map(row -> kindOf(index.collectionTable(), row)))
                .forEach(kinds::set);
        return Legend.of(
                options,
                kinds.stream()
                        .mapToObj(kind ->
                                Legend.Entry.swatch(colourOf(index, kind, options.theme()), nameOf(index, kind)))
                        .toList());
    }

    private static boolean showsEvents(RunIndex index) {
        return index.run().traits().origin().describesItself();
    }

    private static int colourOf(RunIndex index, int kind, Theme theme) {
        if (showsEvents(index)) {
            return theme.hue(kind);
        }
        return theme.of(kind == FAILED ? Meaning.TROUBLE : Meaning.of(SCOPES.get(kind)));
    }

    private static String nameOf(RunIndex index, int kind) {
        if (showsEvents(index)) {
            return index.run().events().get(kind);
        }
        return (kind == FAILED ? "failed" : CollectionText.of(SCOPES.get(kind))) + " GC";
    }

    private static int kindOf(CollectionTable table, int row) {
        return table.failures(row).isEmpty() ? SCOPES.indexOf(table.scope(row)) : FAILED;
    }

    private static int[] collections(RunIndex index, TimeScale columns) {
        int pixels = columns.count();
        int[] kinds = new int[Math.max(0, pixels)];
        Arrays.fill(kinds, ViewOptions.NONE);
        RunIndex part = index.limitedTo(columns.range());
        FrameIndex frames = part.frames();
        CollectionTable table = part.collectionTable();
        int[] rows = frames.size() == 0 ? new int[0] : part.collectionRows().toArray();
        int[] rank = new int[FAILED + 1];
        IntStream.of(rows).forEach(row -> rank[kindOf(table, row)]++);
        // Give concurrent cycles the lowest priority: they are long, and would hide the collections within them.
        rank[SCOPES.indexOf(GcCollection.Scope.MAJOR)] = Integer.MAX_VALUE;
        rank[FAILED] = 0;
        for (int row : rows) {
            int kind = kindOf(table, row);
            Span taken = columns.columnsOf(Span.between(
                    frames.positionOf(table.firstSafepoint(row)), frames.positionOf(table.lastSafepoint(row))));
            for (int pixel = taken.from(); pixel < Math.min(pixels, taken.to()); pixel++) {
                kinds[pixel] =
                        kinds[pixel] == ViewOptions.NONE || rank[kind] < rank[kinds[pixel]] ? kind : kinds[pixel];
            }
        }
        return kinds;
    }

    private static int[] events(FrameIndex frameIndex, TimeScale columns) {
        FrameIndex known = frameIndex.limitedTo(columns.range());
        int[] frequency = new int[Limits.EVENTS];
        known.positions().forEach(position -> frequency[known.event(position)]++);
        return IntStream.range(0, columns.count())
                .map(pixel -> {
                    Span part = columns.positionsIn(pixel);
                    int rarest = ViewOptions.NONE;
                    for (int position = part.from(); position < part.to(); position++) {
                        if (known.has(position)
                                && (rarest == ViewOptions.NONE
                                        || frequency[known.event(position)] < frequency[rarest])) {
                            rarest = known.event(position);
                        }
                    }
                    return rarest;
                })
                .toArray();
    }
}
