package org.heapspy.model;

/**
 * One VM process, from start to exit. A source yields its processes in sequence, even if they are replicas, and reports
 * each before its first frame. A source that reports no process has just one, which its {@link RunTraits} describe.
 *
 * @param index from 0, in the order in which they come
 * @param name what distinguishes it from its replicas, such as its pod, its pid or its file; or empty
 * @param startMicros the run's time at which its uptime is 0
 */
public record VmProcess(int index, String name, long firstSafepoint, long startMicros, Vm vm) implements Report {
    public VmProcess {
        name = Secrets.maskText(name);
    }
}
