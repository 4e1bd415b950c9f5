package org.heapspy.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.Bytes;

/**
 * Times {@code report} on dumps with no kept index, against the baseline release and any peers. An argument that names a file is a dump,
 * and any other is a peer's command, as {@link Race#with} takes it. With no dump it makes four, which it keeps for the next run.
 */
public final class Reports {
    static final String ARGUMENTS = "report \"$INPUT\" -o \"$SCRATCH/report.html\"";

    private static final int ROUNDS = 3;

    private Reports() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Race race = Race.ofReleases(ARGUMENTS);
        List<Path> dumps = new ArrayList<>();
        for (String argument : args) {
            if (new File(argument).isFile()) {
                dumps.add(Path.of(argument));
            } else {
                race.with(argument, argument);
            }
        }
        for (Path dump : dumps.isEmpty() ? ownDumps() : dumps) {
            List<Race.Result> results = race.run(dump, ROUNDS);
            long objects;
            try (var launcher = new Launcher()) {
                objects = launcher.json("info", dump.toString(), "--json")
                        .get(0)
                        .at("/heap/objects")
                        .asLong();
            }
            System.out.printf(
                    "%s, %,d objects in %s: %s; indexes of %.0f bytes for each object, and %.0f at the baseline%n",
                    dump.getFileName(),
                    objects,
                    Bytes.text(Files.size(dump)),
                    Race.text(results),
                    (double) results.get(0).cachedBytes() / objects,
                    (double) results.get(1).cachedBytes() / objects);
        }
    }

    private static List<Path> ownDumps() throws IOException, InterruptedException {
        Workloads.compileServices();
        return List.of(
                dumpOf("sessions", Workloads.largeShop(20_000, "carts")),
                dumpOf("database", Workloads.largeShop(700, "inventory")),
                dumpOf("orders", Workloads.program(OrderBook.class)),
                dumpOf("dense", Workloads.program(DenseGraph.class)));
    }

    private static Path dumpOf(String name, Workloads.Workload workload) throws IOException, InterruptedException {
        Path dump = Path.of("benchmarks/target", name + ".hprof").toAbsolutePath();
        if (!Files.exists(dump)) {
            try (var scratch = new Launcher()) {
                workload.run(scratch, List.of(dump));
            }
        }
        return dump;
    }
}
