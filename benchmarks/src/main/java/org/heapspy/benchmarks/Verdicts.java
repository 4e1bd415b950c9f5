package org.heapspy.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts how often heapspy names the cause in the heaps of real libraries. The argument is a folder for the dumps; those
 * that it already holds are used again.
 */
public final class Verdicts {
    private record Verdict(VerdictCase judged, boolean right, String text) {
        void print(String question) {
            System.out.printf("  %s %s: %s%n", right ? "right" : "WRONG", question, text.replace('\n', ' '));
        }
    }

    private static final int LEAK_FOUND = 3;

    private Verdicts() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Path.of(args.length == 0 ? "benchmarks/target/verdicts" : args[0])
                .toAbsolutePath();
        Files.createDirectories(folder);
        List<VerdictCase> cases = VerdictCase.ALL.stream()
                .filter(each -> each.name().matches(System.getProperty("case", ".*")))
                .toList();
        makeMissingDumps(cases, folder);
        List<Verdict> findings = new ArrayList<>();
        List<Verdict> leaks = new ArrayList<>();
        try (var launcher = new Launcher()) {
            for (VerdictCase each : cases) {
                System.out.println(each.name());
                List<Path> dumps = each.dumpsIn(folder);
                Verdict finding = judgeFirstFinding(launcher, each, dumps.get(dumps.size() - 1));
                finding.print("first finding");
                findings.add(finding);
                if (dumps.size() > 1) {
                    Verdict leak = judgeLeaks(launcher, each, dumps);
                    leak.print("leaks");
                    leaks.add(leak);
                }
            }
        }
        System.out.printf("First finding: %s%nleaks: %s%n", total(findings), total(leaks));
    }

    private static void makeMissingDumps(List<VerdictCase> cases, Path folder)
            throws IOException, InterruptedException {
        List<VerdictCase> missing = cases.stream()
                .filter(each -> !each.dumpsIn(folder).stream().allMatch(Files::exists))
                .toList();
        if (!missing.isEmpty()) {
            Workloads.compileServices();
        }
        for (VerdictCase each : missing) {
            System.err.println("dumping " + each.name());
            // Both dumps must come from one run, and a JVM does not overwrite a dump.
            for (Path dump : each.dumpsIn(folder)) {
                Files.deleteIfExists(dump);
            }
            try (var scratch = new Launcher()) {
                each.workload().run(scratch, each.dumpsIn(folder));
            }
        }
    }

    private static Verdict judgeFirstFinding(Launcher launcher, VerdictCase judged, Path dump)
            throws IOException, InterruptedException {
        Process export = launcher.start("export", dump.toString(), "--table", "findings");
        List<JsonNode> findings = Launcher.jsonOf(export);
        if (export.waitFor() != 0) {
            return new Verdict(judged, false, "exit " + export.exitValue());
        }
        if (findings.isEmpty()) {
            return new Verdict(judged, judged.isHealthy(), "none");
        }
        JsonNode first = findings.get(0);
        String rule = first.path("rule").asText();
        String text =
                first.path("title").asText() + ". " + first.path("evidence").asText();
        boolean right = judged.isHealthy()
                ? findings.stream()
                        .allMatch(finding -> finding.path("severity").asText().equals("note"))
                : rule.equals(judged.rule()) && judged.isBlamedBy(text);
        return new Verdict(
                judged,
                right,
                "%s, %s: %s".formatted(rule, first.path("severity").asText(), text));
    }

    private static Verdict judgeLeaks(Launcher launcher, VerdictCase judged, List<Path> dumps)
            throws IOException, InterruptedException {
        Process leaks =
                launcher.start("leaks", dumps.get(0).toString(), dumps.get(1).toString(), "--json");
        JsonNode first = Launcher.jsonOf(leaks).stream().findFirst().orElse(MissingNode.getInstance());
        int exit = leaks.waitFor();
        String holder = "%s (%s)"
                .formatted(
                        first.path("holder").asText(), first.path("mainClass").asText());
        boolean right = judged.isHealthy() ? exit == 0 : exit == LEAK_FOUND && judged.isBlamedBy(holder);
        String growth = first.isMissingNode()
                ? ""
                : ", %s grew by %,d bytes"
                        .formatted(holder, first.path("growthBytes").asLong());
        return new Verdict(judged, right, "exit " + exit + growth);
    }

    private static String total(List<Verdict> verdicts) {
        return "right for %s sick programs and %s healthy ones"
                .formatted(score(verdicts, false), score(verdicts, true));
    }

    private static String score(List<Verdict> verdicts, boolean healthy) {
        List<Verdict> counted = verdicts.stream()
                .filter(verdict -> verdict.judged.isHealthy() == healthy)
                .toList();
        return counted.stream().filter(Verdict::right).count() + " of " + counted.size();
    }
}
