package rates;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The fault: the webapp starts a thread and does not stop it, so the thread pins each old class loader. */
public class RatesListener implements ServletContextListener {
    private static final Cache<Integer, double[]> HISTORY =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    private final ScheduledExecutorService scheduler =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "rates-refresher"));

    @Override
    public void contextInitialized(ServletContextEvent event) {
        refresh();
        scheduler.scheduleAtFixedRate(RatesListener::refresh, 1, 1, TimeUnit.HOURS);
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        if (Boolean.parseBoolean(event.getServletContext().getInitParameter("fixed"))) {
            scheduler.shutdownNow();
        }
    }

    private static void refresh() {
        for (int pair = 0; pair < 600; pair++) {
            HISTORY.put(pair, new Random().doubles(365).toArray());
        }
    }
}
