package org.heapspy.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.source.SourceException;

/** Runs an ailing program, follows the advice of its finding, and runs it again. The arguments are the homes of JDKs. */
public final class Advice {
    private record Case(RuleName rule, String ailment, String flags) {}

    private static final List<Case> CASES = List.of(
            new Case(RuleName.HEAP_TOO_SMALL, "crowded", "-XX:+UseParallelGC -Xmx64m"),
            new Case(RuleName.PREMATURE_PROMOTION, "queue", "-XX:+UseSerialGC -Xmx64m -Xmn6m"),
            new Case(RuleName.HUMONGOUS, "arrays", "-XX:+UseG1GC -Xmx64m"),
            new Case(RuleName.EXPLICIT_GC, "asks", "-XX:+UseG1GC -Xmx64m"),
            new Case(RuleName.FRAGMENTATION, "holes", "-XX:+UseG1GC -Xms64m -Xmx64m"),
            new Case(RuleName.EVACUATION_FAILURE, "crowded", "-XX:+UseG1GC -Xmx52m"),
            new Case(RuleName.CONCURRENT_FAILURE, "crowded", "-XX:+UseConcMarkSweepGC -Xmx72m"),
            new Case(RuleName.CONCURRENT_FAILURE, "crowded", "-XX:+UseShenandoahGC -Xmx56m"),
            new Case(RuleName.ALLOCATION_STALL, "crowded", "-XX:+UseZGC -Xmx72m"),
            new Case(RuleName.SLOW_SAFEPOINT, "loop", "-XX:+UseSerialGC -Xmx64m"),
            new Case(RuleName.LONG_PAUSE, "large", "-XX:+UseSerialGC -Xms1200m -Xmx1200m"));

    private Advice() {}

    public static void main(String[] args) throws IOException, SourceException, InterruptedException {
        try (var launcher = new Launcher();
                InputStream source = requireNonNull(Advice.class.getResourceAsStream("Ailing.java"))) {
            Path program = Files.write(launcher.folder().resolve("Ailing.java"), source.readAllBytes());
            ToolProvider.getSystemJavaCompiler()
                    .run(null, null, null, "--release", "8", "-Xlint:-options", program.toString());
            for (String home : args.length == 0 ? List.of(System.getProperty("java.home")) : List.of(args)) {
                System.out.println(home);
                for (Case each : CASES.stream()
                        .filter(tried -> tried.rule.name().matches(System.getProperty("rule", ".*")))
                        .toList()) {
                    System.out.printf(
                            "  %s, %s: %s%n", each.rule, each.flags, outcome(Path.of(home), launcher.folder(), each));
                }
            }
        }
    }

    private static String outcome(Path jdk, Path folder, Case tried)
            throws IOException, SourceException, InterruptedException {
        if (!run(jdk, folder, tried, List.of())) {
            return "does not run on this JDK";
        }
        Optional<Finding> before = findingIn(folder, tried.rule);
        if (before.isEmpty() || before.get().remedy().flags().isEmpty()) {
            return before.isEmpty() ? "not found" : "found, with no flag to suggest";
        }
        List<String> flags = before.get().remedy().flags();
        if (!run(jdk, folder, tried, flags)) {
            return "FAILED with " + flags;
        }
        return (findingIn(folder, tried.rule).isEmpty() ? "gone with " : "STAYS with ") + flags;
    }

    private static boolean run(Path jdk, Path folder, Case tried, List<String> advice)
            throws IOException, InterruptedException {
        // Only JDK 8 and older have this file.
        String logging = Files.exists(jdk.resolve("jre/lib/rt.jar"))
                ? "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCApplicationStoppedTime"
                : "-Xlog:gc*,safepoint:file=gc.log::filecount=0";
        List<String> command = Stream.of(
                        List.of(jdk.resolve("bin/java").toString()),
                        List.of((logging + " " + tried.flags).split(" ")),
                        advice,
                        List.of("-cp", ".", "Ailing", tried.ailment))
                .flatMap(List::stream)
                .toList();
        return new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }

    private static Optional<Finding> findingIn(Path folder, RuleName rule) throws SourceException {
        return FindingsCost.judge(folder.resolve("gc.log")).stream()
                .filter(finding -> finding.rule() == rule && finding.severity() != Finding.Severity.NOTE)
                .findFirst();
    }
}
