package org.heapspy.hotspot.live;

import java.util.Comparator;
import java.util.List;
import org.heapspy.hotspot.Gc;
import org.heapspy.model.Secrets;

/** A JVM on this machine. {@code command} is its main class or jar, with its arguments masked. */
public record RunningJvm(long pid, String command, String version, Gc gc, long usedBytes) {
    public RunningJvm {
        command = Secrets.maskCommandLine(command);
    }

    /** Those whose counters we may read, newest first, without heapspy's own. It attaches to none of them. */
    public static List<RunningJvm> all() {
        return ProcessHandle.allProcesses()
                .filter(process -> !process.equals(ProcessHandle.current()))
                .flatMap(process -> new JvmProcess(process)
                        .counterFile().map(file -> of(process.pid(), PerfCounters.read(file))).stream())
                .filter(jvm -> !jvm.version.isEmpty())
                .sorted(Comparator.comparingLong(RunningJvm::pid).reversed())
                .toList();
    }

    /** The main class without its package, or the jar without its folder. */
    public String shortName() {
        String main = command.replace("\"", "").replaceFirst("(?s)(?<=\\.jar) .*", "");
        return main.endsWith(".jar")
                ? main.replaceFirst(".*[/\\\\]", "")
                : command.replaceFirst("(?s) .*", "").replaceFirst(".*[./]", "");
    }

    private static RunningJvm of(long pid, PerfCounters counters) {
        String collector = counters.text("sun.gc.collector.0.name") + " " + counters.text("sun.gc.collector.2.name");
        Gc gc = collector.contains("Z") ? Gc.Z : Gc.named(collector);
        return new RunningJvm(
                pid,
                counters.text("sun.rt.javaCommand"),
                counters.text("java.property.java.version"),
                gc,
                counters.ofHeap("used"));
    }
}
