package org.heapspy.benchmarks;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A heap of 10 million objects: a million orders in a map, each with a customer and two lines. */
public final class OrderBook {
    static final int ORDERS_MADE = 1_000_000;
    static final Map<Long, Order> ORDERS = new HashMap<>();

    record Line(int product, int quantity) {}

    record Order(String customer, String status, List<Line> lines, Instant placed) {}

    private OrderBook() {}

    public static void main(String[] args) throws IOException {
        var random = new Random(1);
        for (long id = 0; id < ORDERS_MADE; id++) {
            ORDERS.put(
                    id,
                    new Order(
                            "customer " + random.nextInt(50_000),
                            random.nextBoolean() ? "open" : "paid",
                            new ArrayList<>(List.of(new Line(random.nextInt(), 1), new Line(random.nextInt(), 2))),
                            Instant.ofEpochSecond(id)));
        }
        System.out.println("ready");
        System.in.read();
    }
}
