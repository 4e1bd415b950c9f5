package org.heapspy.compose;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileValues;

/** Draws parts of a heap as tiles that fill from the first one on. The tile size changes as rarely as possible. */
public final class FilledSpaces {
    public static final String PROPORTIONAL = "Proportional fill: only totals are known, not where objects lie.";
    private static final int USUAL_TILES = 2048;
    private static final int MOST_TILES = 16 * USUAL_TILES;

    private final Map<Integer, Known> layouts = new HashMap<>();
    private final Map<Integer, UsedTiles> usedTiles = new HashMap<>();
    private int tileBytes;

    private record Known(long start, int tileBytes, SpaceLayout layout) {}

    /**
     * A space for each part. {@code limit} is the heap limit, or less than 1 if unknown. An empty {@code info} means
     * that the fill is exact.
     */
    public List<Space> of(List<HeapPart> parts, long limit, String info) {
        long total = parts.stream().mapToLong(HeapPart::size).sum();
        if (tileBytes == 0 || total / tileBytes > MOST_TILES) {
            tileBytes = Layouts.tileFor(Math.max(total, Math.min(limit, 8 * total)), USUAL_TILES);
        }
        return IntStream.range(0, parts.size())
                .mapToObj(id -> fill(id, parts.get(id), info))
                .toList();
    }

    private Space fill(int id, HeapPart part, String info) {
        int tiles = (int) Math.max(0, Math.min(MOST_TILES + 1, Math.floorDiv(part.size() - 1, tileBytes) + 1));
        int full = (int) Math.max(0, Math.min(tiles, part.used() / tileBytes));
        TileValues used = TileValues.ofRuns(new int[] {full, Math.min(tiles, full + 1), tiles}, new int[] {
            tileBytes, (int) Math.max(0, part.used() % tileBytes), 0
        });
        long inUse = Math.floorDiv(Math.max(0, Math.max(part.capacity(), part.used())) - 1, tileBytes) + 1;
        StreamData data =
                part.used() < 0 ? StreamData.ABSENT : new StreamData(used, new long[] {part.used(), part.capacity()});
        return new Space(
                layout(id, part, tiles),
                info,
                usedTiles.computeIfAbsent(id, key -> new UsedTiles()).control((int) Math.min(tiles, inUse), tiles),
                List.of(data),
                info.isEmpty() ? Accuracy.EXACT : Accuracy.PROPORTIONAL);
    }

    private SpaceLayout layout(int id, HeapPart part, int tiles) {
        Known known = layouts.get(id);
        if (known == null
                || known.start() != part.start()
                || known.tileBytes() != tileBytes
                || known.layout().tiles() != tiles
                || !known.layout().name().equals(part.name())) {
            known = new Known(
                    part.start(),
                    tileBytes,
                    Layouts.space(
                            id, part.name(), "Tile", tiles, part.start(), tileBytes, List.of(Layouts.used(tileBytes))));
            layouts.put(id, known);
        }
        return known.layout();
    }
}
