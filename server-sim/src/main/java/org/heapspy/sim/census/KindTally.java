package org.heapspy.sim.census;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.heapspy.server.IntStream;
import org.heapspy.sim.heap.Heap;

/** Gives each tile the kind with the most bytes in it. Lost and grey objects take priority, however small they are. */
final class KindTally implements Tally {
    private enum Kind {
        FORWARDED("Forwarded", 0),
        GARBAGE("Garbage", 0),
        LIVE("Live", 0),
        FREE("Free", 0),
        LOST("Lost", 2),
        FLOATING_GARBAGE("Floating garbage", 0),
        GREY("Grey", 1),
        BLACK("Black", 0),
        WHITE("White", 0);

        private final String title;
        private final long priority;

        Kind(String title, long priority) {
            this.title = title;
            this.priority = priority;
        }
    }

    // Exports and recordings store indexes into this list, so keep its order.
    private static final List<Kind> STATES = List.of(
            Kind.FORWARDED,
            Kind.GARBAGE,
            Kind.LIVE,
            Kind.FREE,
            Kind.LOST,
            Kind.FLOATING_GARBAGE,
            Kind.GREY,
            Kind.BLACK);
    private static final List<Kind> COLOURS = List.of(Kind.FREE, Kind.WHITE, Kind.GREY, Kind.BLACK);

    private final Tiling tiling;
    private final List<Kind> kinds;
    private final IntFunction<Kind> kindOf;
    private final IntStream stream;
    private final long[] weights;
    private int tile = -1;

    private KindTally(Tiling tiling, String name, List<Kind> kinds, IntFunction<Kind> kindOf) {
        this.tiling = tiling;
        this.kinds = kinds;
        this.kindOf = kindOf;
        stream = tiling.kinds(name, kinds.stream().map(kind -> kind.title).toList(), kinds.indexOf(Kind.FREE));
        weights = new long[kinds.size()];
    }

    /** Classifies each object by its mark colour and by whether it is really reachable. */
    static KindTally ofStates(Tiling tiling) {
        return new KindTally(tiling, "State", STATES, object -> stateOf(tiling.heap(), object));
    }

    static KindTally ofColours(Tiling tiling, String name) {
        return new KindTally(
                tiling, name, COLOURS, object -> switch (tiling.heap().colour(object)) {
                    case WHITE -> Kind.WHITE;
                    case GREY -> Kind.GREY;
                    case BLACK -> Kind.BLACK;
                });
    }

    @Override
    public void add(int object) {
        Kind kind = kindOf.apply(object);
        int end = object + tiling.heap().sizeOf(object);
        int position = kinds.indexOf(kind);
        long leastWeight = kind.priority << Integer.SIZE;
        for (int at = tiling.tileOf(object), last = tiling.lastTileOf(object); at <= last; at++) {
            moveTo(at);
            int words = Math.min(end, tiling.startOf(at + 1)) - Math.max(object, tiling.startOf(at));
            weights[position] = Math.max(leastWeight, weights[position] + words);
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

    private static Kind stateOf(Heap heap, int object) {
        boolean live = heap.reachability().isLive(object);
        if (heap.reachability().isLost(object)) {
            return Kind.LOST;
        }
        return switch (heap.colour(object)) {
            case GREY -> Kind.GREY;
            case BLACK -> live ? Kind.BLACK : Kind.FLOATING_GARBAGE;
            case WHITE -> {
                if (live) {
                    yield Kind.LIVE;
                }
                yield heap.isOldCopy(object) ? Kind.FORWARDED : Kind.GARBAGE;
            }
        };
    }
}
