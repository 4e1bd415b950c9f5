package org.heapspy.benchmarks;

import static org.heapspy.benchmarks.Workloads.gateway;
import static org.heapspy.benchmarks.Workloads.shop;
import static org.heapspy.benchmarks.Workloads.shopUntilOutOfMemory;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.benchmarks.Workloads.Workload;
import org.jspecify.annotations.Nullable;

/**
 * A program and its right answer. The answers say what a programmer needs to be told: do not fit them to what heapspy
 * prints.
 *
 * @param rule the rule of the first finding, or null if the program is healthy
 * @param culprits the fields, frames or classes, of which the answer must name one
 */
record VerdictCase(String name, Workload workload, @Nullable String rule, List<String> culprits) {
    /** The bounded cache that sits beside every fault. */
    private static final String INNOCENT = "Catalog";

    private static final String HOLDER = "holder";
    private static final String OUT_OF_MEMORY = "out-of-memory";

    static final List<VerdictCase> ALL = List.of(
            sick("sessions", shop(2000, "carts"), HOLDER, "StandardManager.sessions", "ManagerBase.sessions"),
            sick("thread-local", shop(2000, "audit"), HOLDER, "AuditFilter.STEPS"),
            sick("redeploy", shop(8, "deployer"), "class-loader-leak", "rates-refresher", "RatesListener.scheduler"),
            sick("whole-table", shopUntilOutOfMemory(1, "orders"), OUT_OF_MEMORY, "OrderExport.findAll"),
            sick("victim", shopUntilOutOfMemory(20_000, "payments"), OUT_OF_MEMORY, "Payments.receipts"),
            sick("statements", shop(2000, "ledger"), HOLDER, "Ledger.connection", "openStatements"),
            sick("unbounded-cache", shop(2000, "prices"), HOLDER, "PriceService.quotes"),
            sick("channels", gateway(ServiceLoad::connect, "presence"), HOLDER, "Presence.online"),
            sick(
                    "buffers",
                    gateway(ServiceLoad::send, "uploads"),
                    HOLDER,
                    "PooledByteBufAllocator",
                    "PoolArena",
                    "PoolChunk"),
            sick(
                    "executor-queue",
                    shop(2000, "mailer"),
                    HOLDER,
                    "Mailer.senders",
                    "Mailer$Delivery",
                    "Mailer.Delivery"),
            sick(
                    "slow-reader",
                    gateway(ServiceLoad::publish, "feed"),
                    HOLDER,
                    "ChannelOutboundBuffer",
                    "outboundBuffer",
                    "Feed.subscribers"),
            healthy("sessions-fixed", shop(2000, "carts", "fixed")),
            healthy("redeploy-fixed", shop(8, "deployer", "fixed")),
            healthy("bounded-cache", shop(2000, "prices", "fixed")),
            healthy("channels-fixed", gateway(ServiceLoad::connect, "presence", "fixed")),
            healthy("buffers-fixed", gateway(ServiceLoad::send, "uploads", "fixed")),
            healthy("javac", Workloads::javac),
            healthy("maven", Workloads::maven),
            healthy("heapspy", Workloads::heapspy));

    private static VerdictCase sick(String name, Workload workload, String rule, String... culprits) {
        return new VerdictCase(name, workload, rule, List.of(culprits));
    }

    private static VerdictCase healthy(String name, Workload workload) {
        return new VerdictCase(name, workload, null, List.of());
    }

    boolean isHealthy() {
        return rule == null;
    }

    List<Path> dumpsIn(Path folder) {
        return Stream.of(1, 2)
                .limit(OUT_OF_MEMORY.equals(rule) ? 1 : 2)
                .map(number -> folder.resolve(name + "-" + number + ".hprof"))
                .toList();
    }

    /** Whether the text names a culprit, and does so before it names the innocent cache. */
    boolean isBlamedBy(String text) {
        int innocent = text.indexOf(INNOCENT);
        return culprits.stream().anyMatch((innocent < 0 ? text : text.substring(0, innocent))::contains);
    }
}
