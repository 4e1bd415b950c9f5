package shop;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.servlet.http.HttpServletRequest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** The fault: the cache has no bound, and its key holds the time, so it never hits. */
class PriceService implements Shop.Feature {
    record Key(int product, Instant asOf) {}

    record Tier(int quantity, BigDecimal price, String terms) {}

    private final Cache<Key, List<Tier>> quotes;

    PriceService(boolean fixed) {
        quotes = fixed ? Caffeine.newBuilder().maximumSize(1500).build() : Caffeine.newBuilder().build();
    }

    @Override
    public void serve(HttpServletRequest request, Catalog.Product product) {
        request.setAttribute("quote", quotes.get(new Key(product.id(), Instant.now()), PriceService::quote));
    }

    private static List<Tier> quote(Key key) {
        return IntStream.rangeClosed(1, 40)
                .mapToObj(quantity -> new Tier(quantity, BigDecimal.valueOf(key.product() * quantity, 2), Samples.text(140)))
                .toList();
    }
}
