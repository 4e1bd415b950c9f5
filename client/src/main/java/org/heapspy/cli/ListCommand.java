package org.heapspy.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.hotspot.live.RunningJvm;
import org.heapspy.model.Bytes;
import org.heapspy.open.SimulatorCatalog;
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
        rows(SimulatorCatalog.collectors());
        terminal.print("\nWorkloads, as in 'heapspy sim:semispace,workload=mixed':");
        rows(SimulatorCatalog.workloads());
        terminal.print("\nOptions, as in 'heapspy sim:semispace,heap=16m,seed=2':");
        rows(SimulatorCatalog.options());
        terminal.print("\nLessons, as in 'heapspy --lesson nepotism':");
        rows(SimulatorCatalog.lessons());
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

    private void rows(List<SimulatorCatalog.Entry> entries) throws IOException {
        for (SimulatorCatalog.Entry entry : entries) {
            row(entry.name(), entry.description());
        }
    }

    private void row(String name, String description) throws IOException {
        terminal.print(String.format("  %-20s %s", name, description));
    }
}
