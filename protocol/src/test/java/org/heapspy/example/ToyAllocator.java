package org.heapspy.example;

import java.io.IOException;
import org.heapspy.server.Driver;
import org.heapspy.server.IntStream;
import org.heapspy.server.ServerInterpreter;

/** A bump allocator that publishes its heap, and throws everything away when it is full. */
public final class ToyAllocator {
    private static final int ALLOCATION = 0;
    private static final long START = 0x10000;
    private static final int SIZE = 1 << 20;
    private static final int TILE = 4096;

    final ServerInterpreter server = new ServerInterpreter();
    private final Driver driver = new Driver("Toy heap", START, START + SIZE, TILE, true);
    private final IntStream used = driver.newStream("Used").bytes().build();
    private int top;

    ToyAllocator(int port) throws IOException {
        server.init("Toy allocator", port, false);
        server.addEvent(ALLOCATION, "Allocation");
        server.addSpace(driver);
        server.startServer(false);
    }

    void allocate(int bytes) {
        top = top + bytes > SIZE ? bytes : top + bytes;
        if (server.isConnected(ALLOCATION)) {
            server.startCompensationTimer();
            driver.resetData();
            driver.distribute(used, START, top);
            used.setSummary(top, SIZE);
            driver.send(ALLOCATION);
            server.stopCompensationTimer();
        }
        server.serverSafepoint(ALLOCATION);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        var heap = new ToyAllocator(3000);
        while (true) {
            heap.allocate(10_000);
            Thread.sleep(50);
        }
    }
}
