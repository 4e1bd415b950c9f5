package org.heapspy.sim.census;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.ControlBits;
import org.heapspy.server.Driver;
import org.heapspy.server.IntStream;
import org.heapspy.sim.collector.Gauge;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** Counts one area's objects, tile by tile, into the streams of a driver. */
public final class AreaCensus {
    /** Separators any closer together would dominate the display. */
    private static final int LEAST_TILES_BETWEEN_SEPARATORS = 4;

    private final Heap heap;
    private final Area area;
    private final Driver driver;
    private final Tiling tiling;
    private final IntStream used;
    private final IntStream live;
    private final IntStream garbage;
    private final IntStream objects;
    private final IntStream roots;
    private final List<Tally> tallies = new ArrayList<>();
    private int usedBytes;
    private int liveBytes;
    private int objectCount;

    public AreaCensus(Heap heap, Area area, List<Gauge> gauges, int tileBytes, boolean main) {
        this.heap = heap;
        this.area = area;
        driver = new Driver(area.name(), Heap.byteAddress(area.start()), Heap.byteAddress(area.end()), tileBytes, main);
        driver.setLabels("Tile ", "Reserved");
        tiling = new Tiling(heap, area, driver);
        used = tiling.bytes("Used", 0x3d8bfd);
        live = tiling.bytes("Live", 0x2fbf71);
        garbage = tiling.bytes("Garbage", 0xf2743c);
        objects = tiling.number("Objects", "", 0xa678f0);
        roots = tiling.number("Roots", "", 0xf0c040);
        tallies.add(KindTally.ofStates(tiling));
        gauges.forEach(gauge -> tallies.add(GaugeTallies.of(tiling, gauge)));
    }

    public Driver driver() {
        return driver;
    }

    /** The heap's reachability must be up to date. */
    public void take() {
        driver.resetData();
        usedBytes = 0;
        liveBytes = 0;
        objectCount = 0;
        heap.forEachObject(area, this::add);
        int capacity = (int) area.capacityBytes();
        used.setSummary(usedBytes, capacity);
        live.setSummary(liveBytes, capacity);
        garbage.setSummary(usedBytes - liveBytes, capacity);
        objects.setSummary(objectCount);
        countRoots();
        tallies.forEach(Tally::finish);
        markParts();
    }

    private void add(int object) {
        long address = Heap.byteAddress(object);
        int bytes = heap.bytesOf(object);
        boolean reachable = heap.reachability().isLive(object);
        driver.distribute(used, address, bytes);
        driver.distribute(reachable ? live : garbage, address, bytes);
        objects.increment(tiling.tileOf(object), 1);
        usedBytes += bytes;
        liveBytes += reachable ? bytes : 0;
        objectCount++;
        // Link tiles only for objects larger than a tile: some small object crosses nearly every tile boundary.
        for (int tile = tiling.tileOf(object);
                bytes > driver.getBlockSize() && tile < tiling.lastTileOf(object);
                tile++) {
            driver.addControl(ControlBits.LINK, tile);
        }
        for (Tally tally : tallies) {
            tally.add(object);
        }
    }

    private void countRoots() {
        int count = 0;
        for (int root = 0; root < heap.names().roots(); root++) {
            if (area.contains(heap.root(root))) {
                roots.increment(tiling.tileOf(heap.root(root)), 1);
                count++;
            }
        }
        roots.setSummary(count);
    }

    private void markParts() {
        for (int tile = 0; tile < tiling.tiles(); tile++) {
            if (used.get(tile) == 0 && area.isReserved(tiling.startOf(tile))) {
                driver.setControl(ControlBits.UNUSED, tile, 1);
            }
        }
        if (Heap.bytesIn(area.partSize()) >= (long) LEAST_TILES_BETWEEN_SEPARATORS * driver.getBlockSize()) {
            for (int part = area.start() + area.partSize(); part < area.end(); part += area.partSize()) {
                driver.addControl(ControlBits.SEPARATOR, tiling.tileOf(part));
            }
        }
    }
}
