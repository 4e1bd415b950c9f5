package org.heapspy.sim.census;

import org.heapspy.server.IntStream;
import org.heapspy.sim.collector.Gauge;

/** Creates the tallies that fill a collector's gauges. */
final class GaugeTallies {
    private static final int OBJECT_COLOUR = 0xe8589c;
    private static final int RANGE_COLOUR = 0x20b8c8;

    private GaugeTallies() {}

    static Tally of(Tiling tiling, Gauge gauge) {
        if (gauge instanceof Gauge.OfObjects objects) {
            return ofObjects(tiling, objects);
        } else if (gauge instanceof Gauge.OfRange range) {
            return ofRange(tiling, range);
        } else if (gauge instanceof Gauge.Kinds kinds) {
            return ofKinds(tiling, kinds);
        }
        return KindTally.ofColours(tiling, gauge.name());
    }

    private static Tally ofObjects(Tiling tiling, Gauge.OfObjects gauge) {
        IntStream stream = tiling.number(gauge.name(), gauge.unit(), OBJECT_COLOUR);
        return new Tally() {
            private int largest;

            @Override
            public void add(int object) {
                int value = gauge.value().applyAsInt(object);
                largest = Math.max(largest, value);
                for (int tile = tiling.tileOf(object), last = tiling.lastTileOf(object); tile <= last; tile++) {
                    stream.set(tile, Math.max(value, stream.get(tile)));
                }
            }

            @Override
            public void finish() {
                stream.setSummary(largest);
                largest = 0;
            }
        };
    }

    private static Tally ofRange(Tiling tiling, Gauge.OfRange gauge) {
        IntStream stream = tiling.number(gauge.name(), gauge.unit(), RANGE_COLOUR);
        return () -> {
            for (int tile = 0; tile < tiling.tiles(); tile++) {
                stream.set(tile, gauge.value().applyAsInt(tiling.startOf(tile), tiling.startOf(tile + 1)));
            }
            stream.setSummary(gauge.value()
                    .applyAsInt(tiling.area().start(), tiling.area().end()));
        };
    }

    private static Tally ofKinds(Tiling tiling, Gauge.Kinds gauge) {
        IntStream stream = tiling.kinds(gauge.name(), gauge.kinds(), 0);
        return () -> {
            for (int tile = 0; tile < tiling.tiles(); tile++) {
                stream.set(tile, gauge.kindAt().applyAsInt(tiling.startOf(tile)));
            }
            tiling.countKinds(stream);
        };
    }
}
