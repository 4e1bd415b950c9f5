package org.heapspy.open;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.SimOption;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.workload.WorkloadKind;

/** What the simulator offers, by the names that a user types. */
public final class SimulatorCatalog {
    public static final String DEMO = SimSettings.PREFIX + SimSettings.nameOf(SimSettings.DEMO);

    public record Entry(String name, String description) {}

    private SimulatorCatalog() {}

    public static List<Entry> collectors() {
        return CollectorKind.builtIn().stream()
                .map(collector -> new Entry(SimSettings.nameOf(collector), collector.description()))
                .toList();
    }

    public static List<Entry> workloads() {
        return Stream.of(WorkloadKind.values())
                .map(workload -> new Entry(SimSettings.nameOf(workload), workload.description()))
                .toList();
    }

    public static List<Entry> options() {
        return Stream.of(SimOption.values())
                .map(option -> new Entry(option.usage(), option.meaning()))
                .toList();
    }

    public static List<Entry> lessons() {
        return Lesson.all().stream()
                .map(lesson -> new Entry(lesson.name(), lesson.watch()))
                .toList();
    }
}
