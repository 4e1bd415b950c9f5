package org.heapspy.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Counts how often {@code leaks pid:N} is right, over a given number of runs of each program. Each run starts a new JVM. */
public final class LiveLeaks {
    private static final String SPAN = System.getProperty("for", "20s");
    private static final int AT_ONCE = Integer.getInteger("atOnce", 2);
    private static final int REQUESTS_AT_ONCE = 3;
    private static final String SHOP = "shop.Shop";
    private static final String TIDES = "daemon.Tides";

    /** {@code culprit} is a pattern for the first holder that is named, and is null for a healthy program. */
    private record Program(String name, @Nullable String culprit, String main, List<String> arguments) {
        Program(String name, @Nullable String culprit, String main, String... arguments) {
            this(name, culprit, main, List.of(arguments));
        }
    }

    private static final List<Program> PROGRAMS = List.of(
            new Program("tomcat-sessions", "Manager\\w*\\.sessions", SHOP, "carts"),
            new Program("h2-statements", "Ledger.connection|openStatements", SHOP, "ledger"),
            new Program("caffeine-unbounded", "PriceService.quotes", SHOP, "prices"),
            new Program("some-sessions-forgotten", "Tides.SESSIONS", TIDES, "forgetful"),
            new Program("listeners", "Tides.LISTENERS", TIDES, "listeners"),
            new Program("tomcat-sessions-fixed", null, SHOP, "carts", "fixed"),
            new Program("caffeine-bounded", null, SHOP, "prices", "fixed"),
            new Program("queue", null, TIDES, "queue"),
            new Program("sessions-expire", null, TIDES, "expiring"),
            new Program("weak-map", null, TIDES, "weak"));

    private LiveLeaks() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        int runs = args.length == 0 ? 20 : Integer.parseInt(args[0]);
        Workloads.compileServices();
        ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE, Threads.named("run"));
        Map<Program, List<Future<Boolean>>> verdicts = new LinkedHashMap<>();
        for (int run = 0; run < runs; run++) {
            for (Program program : PROGRAMS) {
                if (program.name.matches(System.getProperty("case", ".*"))) {
                    verdicts.computeIfAbsent(program, key -> new ArrayList<>())
                            .add(pool.submit(() -> isRight(program)));
                }
            }
        }
        for (Map.Entry<Program, List<Future<Boolean>>> each : verdicts.entrySet()) {
            int right = 0;
            for (Future<Boolean> verdict : each.getValue()) {
                right += verdict.get() ? 1 : 0;
            }
            System.out.printf("%-28s %2d of %d%n", each.getKey().name, right, runs);
        }
    }

    private static boolean isRight(Program program) throws IOException, InterruptedException {
        try (var launcher = new Launcher();
                DumpedJvm jvm = Workloads.java(
                        launcher, List.of("-Xmx512m", program.main), program.arguments.toArray(String[]::new));
                ServiceLoad load = Workloads.loadOn(jvm)) {
            if (program.main.equals(SHOP)) {
                // Enough to fill the bounded cache, which until then cannot be told from a leak.
                load.browse(program.name.startsWith("caffeine") ? 1500 : 1);
            }
            Process leaks = launcher.start("leaks", "pid:" + jvm.process().pid(), "--for", SPAN, "--json");
            while (!leaks.waitFor(100, TimeUnit.MILLISECONDS)) {
                if (program.main.equals(SHOP)) {
                    load.browse(REQUESTS_AT_ONCE);
                }
            }
            JsonNode found = new ObjectMapper().readTree(leaks.getInputStream());
            boolean right = program.culprit == null
                    ? leaks.exitValue() == 0
                    : leaks.exitValue() == 3
                            && Pattern.compile(program.culprit)
                                    .matcher(found.get(0).get("holder").asText())
                                    .find();
            System.err.printf("%s %s: %s%n", right ? "right" : "WRONG", program.name, found);
            return right;
        }
    }
}
