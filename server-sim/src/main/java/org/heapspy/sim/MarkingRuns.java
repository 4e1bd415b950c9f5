package org.heapspy.sim;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.homework.StudentProgram;
import org.heapspy.sim.workload.WorkloadKind;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one student's collector on each scenario and workload, up to its first fault. It runs in a separate process, so
 * that one collector cannot affect another's result.
 */
public final class MarkingRuns {
    /** What the report's file holds once every run has passed. */
    public static final String PASSED = "passed";

    /** The prefixes of the report after a fault and during a run. */
    public static final String FAILED = "failed ";

    public static final String RUNNING = "running ";

    private static final List<WorkloadKind> WORKLOADS =
            List.of(WorkloadKind.MIXED, WorkloadKind.CYCLES, WorkloadKind.QUEUE, WorkloadKind.MIDLIFE);
    private static final int SEEDS = 3;
    private static final int HEAPS_TO_ALLOCATE = 8;

    private MarkingRuns() {}

    /** The arguments are the report file, the collector's source file, and any extra scenarios. */
    public static void main(String[] args) throws IOException {
        Path report = Path.of(args[0]);
        String verdict;
        try {
            verdict = firstFault(Path.of(args[1]), List.of(args).subList(2, args.length), report)
                    .map(fault -> FAILED + fault)
                    .orElse(PASSED);
        } catch (SourceException e) {
            verdict = FAILED + e.getMessage();
        }
        Files.writeString(report, verdict);
        // Halt, since the collector may have started threads that would keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    /** Rejects a scenario that no student collector can run, which would otherwise fail every submission. */
    public static void check(Path scenario) throws SourceException {
        Setup.load(settings("", scenario.toString()), null);
    }

    private static Optional<String> firstFault(Path file, List<String> scenarios, Path report)
            throws SourceException, IOException {
        StudentProgram student = Setup.compile(file);
        List<Run> runs = Stream.concat(
                        Stream.concat(Scenario.FOR_MARKING.stream(), scenarios.stream())
                                .map(Run::ofScenario),
                        WORKLOADS.stream()
                                .flatMap(workload -> IntStream.rangeClosed(1, SEEDS)
                                        .mapToObj(seed -> Run.ofWorkload(workload, seed))))
                .toList();
        for (Run run : runs) {
            Files.writeString(report, RUNNING + run.options());
            Optional<String> fault = run.faultOf(student);
            if (fault.isPresent()) {
                return Optional.of(run.options() + ": " + fault.get());
            }
        }
        return Optional.empty();
    }

    /** {@code options} is the text that reproduces the run. */
    private record Run(String options, SimSettings settings, boolean mayRunOutOfMemory) {
        static Run ofScenario(String name) {
            boolean fillsHeap = name.equals(Scenario.EXACT_FIT);
            String heap = fillsHeap ? ",heap=8k" : "";
            return new Run("script=" + name + heap, MarkingRuns.settings(heap, name), fillsHeap);
        }

        static Run ofWorkload(WorkloadKind workload, int seed) {
            String options = "workload=" + SimSettings.nameOf(workload) + ",seed=" + seed + ",heap=16k";
            return new Run(options, MarkingRuns.settings("," + options, null), false);
        }

        Optional<String> faultOf(StudentProgram student) throws SourceException {
            Set<SimEvent> events = EnumSet.noneOf(SimEvent.class);
            var simulation = new Simulation(
                    Setup.load(settings, student), () -> StepSize.COLLECTION, (event, caption) -> events.add(event));
            Optional<String> fault = simulation.run(() -> settings.scenario() != null
                    || simulation.meter().allocatedBytes() < HEAPS_TO_ALLOCATE * settings.heapBytes());
            return mayRunOutOfMemory && events.contains(SimEvent.OUT_OF_MEMORY) ? Optional.empty() : fault;
        }
    }

    /** Uses a placeholder for the collector's file, whose real name may contain a comma, the option separator. */
    private static SimSettings settings(String options, @Nullable String scenario) {
        String text = SimSettings.PREFIX + "Student.java" + options;
        return scenario == null
                ? SimSettings.parse(text)
                : SimSettings.parse(text, new Scenario(scenario, Path.of(scenario), null, false));
    }
}
