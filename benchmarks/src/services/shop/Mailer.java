package shop;

import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** The fault: mail is submitted faster than it is sent, and a fixed thread pool's queue has no bound. */
class Mailer implements Shop.Feature {
    record Delivery(String recipient, String body) implements Runnable {
        @Override
        public void run() {
            LockSupport.parkNanos(500_000_000);
        }
    }

    private final ExecutorService senders = Executors.newFixedThreadPool(2);

    @Override
    public void serve(HttpServletRequest request, Catalog.Product product) {
        senders.submit(new Delivery("customer " + product.id(), Samples.text(10_000)));
    }
}
