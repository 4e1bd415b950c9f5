package org.heapspy.derive;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.ControlBits;
import org.heapspy.model.DataType;
import org.heapspy.model.Extent;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.jspecify.annotations.Nullable;

/** Computes tiles from the objects of a runtime that lists them but gives no tile values or no spaces. */
public final class ObjectTiles {
    private static final int USUAL_TILES = 1024;
    private static final int MOST_TILES = 8 * USUAL_TILES;
    private static final int LONGEST_GAP = 16;
    private static final int SMALLEST_TILE = 32;
    private static final int LARGEST_TILE = 1 << 30;
    /** Only the original visualiser uses the stream's colour, and this is one that it accepts. */
    private static final int COLOUR = 0x0000ff;

    /** Every tile that has ever held an object, as address divided by tile size, so that tiles keep their positions. */
    private NavigableSet<Long> seen = new TreeSet<>();

    private int tileBytes;
    private @Nullable SpaceLayout layout;

    /** Adds a {@code Used} stream to each space that has addresses but no streams. */
    public static List<Space> filled(List<Space> spaces, RuntimeHeap heap) {
        return spaces.stream()
                .map(space -> needsValues(space.layout()) ? filled(space, heap) : space)
                .toList();
    }

    public static boolean needsValues(SpaceLayout space) {
        return space.streams().isEmpty() && !space.extents().isEmpty();
    }

    /** Builds one space without streams that covers every address used so far, leaving out long gaps. */
    public Space spaceFor(RuntimeHeap heap) {
        if (tileBytes == 0) {
            long bytes = IntStream.range(0, heap.size())
                    .mapToLong(object -> Math.min(LARGEST_TILE, bytesOf(heap, object)))
                    .sum();
            tileBytes = (int) Math.min(LARGEST_TILE, Math.max(SMALLEST_TILE, Long.highestOneBit(bytes / USUAL_TILES)));
        }
        int known = seen.size();
        int size = tileBytes;
        while (!recordTiles(heap) && tileBytes < LARGEST_TILE) {
            tileBytes *= 2;
            seen = seen.stream().map(tile -> tile >> 1).collect(Collectors.toCollection(TreeSet::new));
        }
        if (layout == null || seen.size() != known || tileBytes != size) {
            layout = layOut();
        }
        Space space = Space.blank(layout);
        layout.extents().stream()
                .skip(1)
                .forEach(extent -> space.control()[extent.firstTile()] |= ControlBits.SEPARATOR);
        return space;
    }

    /** Records the tiles that the heap's objects cover. Returns false if there would be too many. */
    private boolean recordTiles(RuntimeHeap heap) {
        long reached = Long.MIN_VALUE;
        for (int object = 0; object < heap.size(); object++) {
            long first = Math.floorDiv(heap.address(object), tileBytes);
            long last =
                    first + (Math.floorMod(heap.address(object), tileBytes) + bytesOf(heap, object) - 1) / tileBytes;
            if (last <= reached) {
                continue;
            }
            long before = requireNonNullElse(seen.lower(first), first - LONGEST_GAP - 1);
            for (long tile = Math.max(reached + 1, first - before <= LONGEST_GAP ? before : first);
                    tile <= last;
                    tile++) {
                if (seen.size() >= MOST_TILES && !seen.contains(tile)) {
                    return false;
                }
                seen.add(tile);
            }
            reached = last;
        }
        return true;
    }

    /** An object's size, or 1 if it is empty or overlaps the next object, so that a bad size cannot ruin the tiles. */
    private static long bytesOf(RuntimeHeap heap, int object) {
        long bytes = heap.bytes(object);
        long room = object + 1 < heap.size() ? heap.address(object + 1) - heap.address(object) : LARGEST_TILE;
        return bytes > 0 && Long.compareUnsigned(bytes, room) <= 0
                ? Math.min(bytes, (long) LARGEST_TILE * USUAL_TILES)
                : 1;
    }

    private SpaceLayout layOut() {
        List<Extent> starts = new ArrayList<>();
        int position = 0;
        for (long tile : seen) {
            if (!seen.contains(tile - 1)) {
                starts.add(new Extent(0, position, tile * tileBytes, tileBytes, tileBytes));
            }
            position++;
        }
        return new SpaceLayout(
                0,
                "Heap",
                "",
                "Tile ",
                "Size: " + Bytes.text(tileBytes) + "\n",
                "Not used",
                true,
                List.of(),
                TileNames.of(position, starts));
    }

    private static Space filled(Space space, RuntimeHeap heap) {
        int[] used = new int[space.tiles()];
        List<Extent> extents = space.layout().extents();
        for (Extent extent : extents) {
            // The previous object may extend into this extent.
            int first = Math.max(0, heap.firstFrom(extent.start()) - 1);
            for (int object = first, end = heap.firstFrom(extent.start() + extent.bytes()); object < end; object++) {
                long from = Math.max(heap.address(object), extent.start());
                long to = heap.address(object) + bytesOf(heap, object);
                for (long next; from < to && extent.has(from); from = next) {
                    int tile = extent.tileOf(from);
                    next = extent.startOf(tile + 1) < from ? to : Math.min(to, extent.startOf(tile + 1));
                    used[tile] = (int) Math.min(Integer.MAX_VALUE, used[tile] + next - from);
                }
            }
        }
        var stream = new StreamLayout(
                0,
                DataType.INT,
                "Used",
                0,
                (int) Math.min(Integer.MAX_VALUE, extents.get(0).tileBytes()),
                0,
                0,
                "Used: ",
                " bytes",
                Presentation.PERCENT,
                PaintStyle.ZERO,
                0,
                COLOUR,
                List.of());
        return space.withStreamsAdded(List.of(stream), List.of(new StreamData(used, new long[] {
            IntStream.of(used).asLongStream().sum()
        })));
    }
}
