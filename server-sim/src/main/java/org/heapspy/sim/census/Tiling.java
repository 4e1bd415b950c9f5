package org.heapspy.sim.census;

import java.util.List;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.server.Driver;
import org.heapspy.server.IntStream;
import org.heapspy.sim.collector.Gauge;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** An area cut into tiles, and the driver that publishes it. */
record Tiling(Heap heap, Area area, Driver driver) {
    int tiles() {
        return driver.getTileCount();
    }

    int tileOf(int address) {
        return driver.getIndex(Heap.byteAddress(address));
    }

    int lastTileOf(int object) {
        return tileOf(object + heap.sizeOf(object) - 1);
    }

    /** For the index after the last tile, returns the area's end. */
    int startOf(int tile) {
        return Math.min(area.end(), area.start() + tile * Heap.wordsIn(driver.getBlockSize()));
    }

    IntStream bytes(String name, int colour) {
        return stream(name, driver.getBlockSize(), 0, Gauge.BYTES, Presentation.PERCENT, colour);
    }

    /** A numeric stream whose display is scaled to its largest value. */
    IntStream number(String name, String unit, int colour) {
        return stream(name, (int) area.capacityBytes(), 0, unit, Presentation.MAX_VAR, colour);
    }

    /** An enum stream. {@code empty} is the default kind, which is drawn as an empty frame. */
    IntStream kinds(String name, List<String> kinds, int empty) {
        IntStream stream = stream(name, kinds.size() - 1, empty, "", Presentation.ENUM, 0xe8e8e8);
        stream.setEnumNames(kinds.toArray(String[]::new));
        return stream;
    }

    void countKinds(IntStream stream) {
        int[] counts = new int[stream.getMaxValue() + 1];
        for (int tile = 0; tile < tiles(); tile++) {
            counts[stream.get(tile)]++;
        }
        stream.setSummary(counts);
    }

    private IntStream stream(String name, int max, int zero, String unit, Presentation presentation, int colour) {
        // The protocol's suffix has no singular, so a unit other than bytes goes in the label.
        boolean labelled = !unit.isEmpty() && !unit.equals(Gauge.BYTES);
        return new IntStream(
                driver,
                name,
                0,
                max,
                zero,
                zero,
                name + (labelled ? ", in " + unit : "") + ": ",
                unit.equals(Gauge.BYTES) ? " " + unit : "",
                presentation,
                PaintStyle.ZERO,
                0,
                colour,
                true);
    }
}
