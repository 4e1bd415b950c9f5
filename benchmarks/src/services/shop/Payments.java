package shop;

import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The fault: idempotency keys are never dropped. The request that fails is likely to be one that prints an invoice. */
class Payments implements Shop.Feature {
    record Receipt(int product, String gatewayReply) {}

    private final Map<UUID, Receipt> receipts = new ConcurrentHashMap<>();

    @Override
    public void serve(HttpServletRequest request, Catalog.Product product) {
        if (product.id() % 50 == 0) {
            request.setAttribute("invoice", printInvoice(product));
        } else {
            receipts.put(UUID.randomUUID(), new Receipt(product.id(), Samples.text(12_000)));
        }
    }

    private static byte[] printInvoice(Catalog.Product product) {
        ByteArrayOutputStream pages = new ByteArrayOutputStream();
        for (int line = 0; line < 1500; line++) {
            pages.writeBytes(product.thumbnail());
        }
        return pages.toByteArray();
    }
}
