package org.heapspy.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** Applies the fix for each kind of waste to {@code Incidents waste}, and compares the bytes saved with heapspy's prediction. */
public final class WasteFixes {
    private static final Path PROGRAM = Path.of("protocol/src/test/resources/programs/Incidents.java");
    private static final double TOLERANCE = 0.1;
    private static final List<Fix> FIXES = List.of(
            new Fix(
                    "duplicate-strings",
                    "Customer.country",
                    "Britain\".toCharArray());",
                    "Britain\".toCharArray()).intern();"),
            new Fix(
                    "empty-collections",
                    "Customer.attributes",
                    "attributes = new HashMap<>()",
                    "attributes = Map.of()"),
            new Fix("empty-collections", "Customer.orders", "orders = new ArrayList<>(100)", "orders = List.of()"),
            new Fix("boxes", "Customer.visits", "Long visits = Long.valueOf(1000)", "long visits = Long.valueOf(1000)"),
            new Fix(
                    "spare-capacity",
                    "CUSTOMERS",
                    "CUSTOMERS.add(new Customer());",
                    "CUSTOMERS.add(new Customer()); ((ArrayList<Customer>) CUSTOMERS).trimToSize();"));

    /** {@code before} is the text of the program that {@code after} replaces. */
    private record Fix(String kind, String field, String before, String after) {}

    private WasteFixes() {}

    /** It exits with 1 if a prediction is more than a tenth off. */
    public static void main(String[] args) throws IOException, InterruptedException {
        String source = Files.readString(PROGRAM);
        boolean sound = true;
        try (var launcher = new Launcher()) {
            Path wasteful = dumpOf(source, launcher.folder().resolve("wasteful"));
            List<JsonNode> predictions = launcher.json("export", wasteful.toString(), "--table", "waste");
            long bytes = strongBytes(launcher, wasteful);
            for (Fix fix : FIXES) {
                long predicted = predictions.stream()
                        .filter(row -> row.path("kind").asText().equals(fix.kind)
                                && row.path("field").asText().endsWith(fix.field))
                        .findFirst()
                        .orElseThrow()
                        .path("savableBytes")
                        .asLong();
                long saved = bytes
                        - strongBytes(
                                launcher,
                                dumpOf(
                                        source.replace(fix.before, fix.after),
                                        launcher.folder().resolve(fix.field)));
                double error = (double) (predicted - saved) / saved;
                sound &= Math.abs(error) <= TOLERANCE;
                System.out.printf(
                        "%s in %s: predicted %,d bytes, saved %,d, off by %+.1f%%%n",
                        fix.kind, fix.field, predicted, saved, 100 * error);
            }
        }
        System.exit(sound ? 0 : 1);
    }

    private static long strongBytes(Launcher launcher, Path dump) throws IOException, InterruptedException {
        return launcher.json("info", dump.toString(), "--json")
                .get(0)
                .at("/heap/strongBytes")
                .asLong();
    }

    private static Path dumpOf(String source, Path folder) throws IOException {
        Path file = Files.writeString(Files.createDirectory(folder).resolve("Incidents.java"), source);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-nowarn", "-proc:none", file.toString()) != 0) {
            throw new IOException(file + " does not compile");
        }
        try (var jvm = new DumpedJvm(new ProcessBuilder(
                        Launcher.JAVA_BIN + "java", "-Xmx256m", "-cp", folder.toString(), "Incidents", "waste")
                .start())) {
            jvm.await("ready");
            jvm.dump(folder.resolve("heap.hprof"));
        }
        return folder.resolve("heap.hprof");
    }
}
