package org.heapspy.sim;

import org.heapspy.model.ControlBits;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.server.Driver;
import org.heapspy.server.IntStream;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** Counts what lies in one area, tile by tile, into the streams of a driver. */
final class AreaCensus {
    private static final long FIRST_BYTE_ADDRESS = 0x4000_0000L;

    private final Heap heap;
    private final Area area;
    private final Driver driver;
    private final IntStream used;
    private final IntStream live;
    private final IntStream garbage;
    private final IntStream objects;
    private final IntStream roots;

    AreaCensus(Heap heap, Area area, int tileBytes, boolean main) {
        this.heap = heap;
        this.area = area;
        driver = new Driver(area.name(), byteAddress(area.start()), byteAddress(area.end()), tileBytes, main);
        driver.setLabels("Block ", "Reserved for the next collection");
        used = bytes("Used", 0x3d8bfd);
        live = bytes("Live", 0x2fbf71);
        garbage = bytes("Garbage", 0xf2743c);
        objects = count("Objects", 0xa678f0);
        roots = count("Roots", 0xf0c040);
    }

    Driver driver() {
        return driver;
    }

    void take() {
        driver.resetData();
        int usedBytes = 0;
        int liveBytes = 0;
        int objectCount = 0;
        for (int object = heap.nextObject(area.start(), area.end());
                object < area.end();
                object = heap.nextObject(object + heap.sizeOf(object), area.end())) {
            long address = byteAddress(object);
            int bytes = heap.bytesOf(object);
            boolean reachable = heap.reachability().isLive(object);
            driver.distribute(used, address, bytes);
            driver.distribute(reachable ? live : garbage, address, bytes);
            objects.increment(driver.getIndex(address), 1);
            usedBytes += bytes;
            liveBytes += reachable ? bytes : 0;
            objectCount++;
        }
        int capacity = (area.end() - area.start()) * Heap.WORD_BYTES;
        used.setSummary(usedBytes, capacity);
        live.setSummary(liveBytes, capacity);
        garbage.setSummary(usedBytes - liveBytes, capacity);
        objects.setSummary(objectCount);
        countRoots();
        if (area.isReserved()) {
            driver.setControl(ControlBits.UNUSED, 0, driver.getTileCount());
        }
    }

    private void countRoots() {
        int count = 0;
        for (int root = 0; root < Heap.ROOTS; root++) {
            if (area.contains(heap.root(root))) {
                roots.increment(driver.getIndex(byteAddress(heap.root(root))), 1);
                count++;
            }
        }
        roots.setSummary(count);
    }

    private IntStream bytes(String name, int colour) {
        return new IntStream(
                driver,
                name,
                0,
                driver.getBlockSize(),
                0,
                0,
                name + ": ",
                " bytes",
                Presentation.PERCENT,
                PaintStyle.ZERO,
                0,
                colour,
                true);
    }

    private IntStream count(String name, int colour) {
        int most = Math.max(Heap.ROOTS, driver.getBlockSize());
        return new IntStream(
                driver, name, 0, most, 0, 0, name + ": ", "", Presentation.MAX_VAR, PaintStyle.ZERO, 0, colour, true);
    }

    private static long byteAddress(int address) {
        return FIRST_BYTE_ADDRESS + (long) (address - Heap.BASE) * Heap.WORD_BYTES;
    }
}
