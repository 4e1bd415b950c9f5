package org.heapspy.sim.census;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.heapspy.server.IntStream;
import org.heapspy.sim.heap.Heap;

/** Gives each tile the kind of object that has the most bytes in it, unless it has any of an urgent kind. */
final class KindTally implements Tally {
    private static final String FREE = "Free";
    private static final String GREY = "Grey";
    private static final String LOST = "Lost";

    // Clients colour kinds by position, and this order makes garbage orange and live objects green in ours.
    private static final List<String> STATES =
            List.of("Forwarded", "Garbage", "Live", FREE, LOST, "Floating garbage", GREY, "Black");
    private static final List<String> COLOURS = List.of(FREE, "White", GREY, "Black");
    private static final List<String> URGENT = List.of(GREY, LOST);

    private final Tiling tiling;
    private final List<String> kinds;
    private final IntFunction<String> kindOf;
    private final IntStream stream;
    private final long[] weights;
    private int tile = -1;

    private KindTally(Tiling tiling, String name, List<String> kinds, IntFunction<String> kindOf) {
        this.tiling = tiling;
        this.kinds = kinds;
        this.kindOf = kindOf;
        stream = tiling.kinds(name, kinds, kinds.indexOf(FREE));
        weights = new long[kinds.size()];
    }

    /** What the collector knows of each object, set against what the walk knows. */
    static KindTally ofStates(Tiling tiling) {
        return new KindTally(tiling, "State", STATES, object -> stateOf(tiling.heap(), object));
    }

    static KindTally ofColours(Tiling tiling, String name) {
        return new KindTally(
                tiling, name, COLOURS, object -> switch (tiling.heap().colour(object)) {
                    case WHITE -> "White";
                    case GREY -> GREY;
                    case BLACK -> "Black";
                });
    }

    @Override
    public void add(int object) {
        String kind = kindOf.apply(object);
        int end = object + tiling.heap().sizeOf(object);
        int position = kinds.indexOf(kind);
        long urgency = (URGENT.indexOf(kind) + 1L) << Integer.SIZE;
        for (int at = tiling.tileOf(object), last = tiling.lastTileOf(object); at <= last; at++) {
            moveTo(at);
            int words = Math.min(end, tiling.startOf(at + 1)) - Math.max(object, tiling.startOf(at));
            weights[position] = Math.max(urgency, weights[position] + words);
        }
    }

    @Override
    public void finish() {
        moveTo(-1);
        tiling.countKinds(stream);
    }

    private void moveTo(int next) {
        if (next != tile && tile >= 0) {
            int heaviest = 0;
            for (int kind = 1; kind < weights.length; kind++) {
                heaviest = weights[kind] > weights[heaviest] ? kind : heaviest;
            }
            stream.set(tile, heaviest);
            Arrays.fill(weights, 0);
        }
        tile = next;
    }

    private static String stateOf(Heap heap, int object) {
        boolean live = heap.reachability().isLive(object);
        return switch (heap.colour(object)) {
            case GREY -> GREY;
            case BLACK -> live ? "Black" : "Floating garbage";
            case WHITE -> {
                if (live) {
                    yield heap.reachability().isLost(object) ? LOST : "Live";
                }
                yield heap.forwarding(object) == Heap.NULL ? "Garbage" : "Forwarded";
            }
        };
    }
}
