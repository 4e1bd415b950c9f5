package org.heapspy.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.hotspot.live.RunningJvm;
import org.heapspy.model.Bytes;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.SimOption;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.workload.WorkloadKind;
import org.heapspy.text.Printable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "list",
        description = "List the simulator's collectors, workloads, options and lessons, and the running JVMs.")
final class ListCommand implements Callable<Integer> {
    private final Terminal terminal;

    ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        terminal.print("Collectors, as in 'heapspy sim:semispace':");
        for (CollectorKind collector : CollectorKind.values()) {
            row(SimSettings.nameOf(collector), collector.description());
        }
        terminal.print("\nWorkloads, as in 'heapspy sim:semispace,workload=mixed':");
        for (WorkloadKind workload : WorkloadKind.values()) {
            row(SimSettings.nameOf(workload), workload.description());
        }
        terminal.print("\nOptions, as in 'heapspy sim:semispace,heap=16m,seed=2':");
        for (SimOption option : SimOption.values()) {
            row(option.usage(), option.meaning());
        }
        terminal.print("\nLessons, as in 'heapspy --lesson nepotism':");
        for (Lesson lesson : Lesson.values()) {
            row(SimSettings.nameOf(lesson), lesson.watch());
        }
        List<RunningJvm> jvms = RunningJvm.all();
        terminal.print(
                jvms.isEmpty()
                        ? "\nNo other JVM of this user's is running."
                        : "\nRunning JVMs, as in 'heapspy pid:" + jvms.get(0).pid() + "':");
        for (RunningJvm jvm : jvms) {
            row(
                    "pid:" + jvm.pid(),
                    Printable.line(jvm.shortName() + " (JDK " + jvm.version() + ", "
                            + jvm.gc().title() + ", " + Bytes.text(jvm.usedBytes()) + " used)"));
        }
        return 0;
    }

    private void row(String name, String description) throws IOException {
        terminal.print(String.format("  %-20s %s", name, description));
    }
}
