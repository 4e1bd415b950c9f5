package shop;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.ThreadLocalRandom;

/** The innocent cache of every service: bounded, full from the start at about 13 MB, and always being replaced. */
public class Catalog {
    public record Product(int id, String name, String description, byte[] thumbnail) {}

    private static final int CACHED = 6000;
    private final LoadingCache<Integer, Product> products =
            Caffeine.newBuilder().maximumSize(CACHED).build(Catalog::load);

    public Catalog() {
        for (int id = 0; id < CACHED; id++) {
            products.get(id);
        }
    }

    public Product any() {
        return products.get(ThreadLocalRandom.current().nextInt(3 * CACHED));
    }

    private static Product load(int id) {
        return new Product(id, "Product " + id, Samples.text(500), Samples.bytes(1400));
    }
}
