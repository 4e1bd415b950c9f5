import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;

/** A program to look inside: receipts die at once, orders live for a few collections, and customers stay. */
public class Orders {
    record Customer(String name, long[] history) {}

    record Item(int product, int quantity) {}

    record Order(Customer customer, List<Item> items) {}

    record Receipt(Order order, String text) {}

    static final Map<Integer, Customer> CUSTOMERS = new HashMap<>();
    static final Queue<Order> OPEN = new ArrayDeque<>();
    static final byte[] CATALOGUE = new byte[9 << 20];
    static volatile Receipt printed;

    public static void main(String[] args) throws InterruptedException {
        var random = new Random(1);
        for (long number = 0; ; number++) {
            Customer customer =
                    CUSTOMERS.computeIfAbsent(random.nextInt(60_000), id -> new Customer("Customer " + id, new long[64]));
            var order = new Order(customer, new ArrayList<>());
            order.items().add(new Item(random.nextInt(500), 1));
            OPEN.add(order);
            printed = new Receipt(order, "=".repeat(600));
            if (OPEN.size() > 200_000) {
                OPEN.remove();
            }
            if (number % 32 == 0 && number > 400_000) {
                Thread.sleep(1);
            }
        }
    }
}
