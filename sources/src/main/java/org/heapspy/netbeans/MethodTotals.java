package org.heapspy.netbeans;

import org.heapspy.model.Report;

/** One method's figures, added up as the call trees are walked. */
final class MethodTotals {
    private final String owner;
    private final String name;
    private final String signature;
    private long calls;
    private long selfMicros;
    private long totalMicros;
    private int timesOnPath;

    MethodTotals(String owner, String name, String signature) {
        this.owner = owner;
        this.name = name;
        this.signature = signature;
    }

    /** Adds a node. In a recursion only the outermost call adds its total time, which includes the inner calls. */
    void enter(long nodeCalls, long nodeTotal, long nodeSelf) {
        calls += nodeCalls;
        selfMicros += nodeSelf;
        totalMicros += timesOnPath++ == 0 ? nodeTotal : 0;
    }

    void leave() {
        timesOnPath--;
    }

    boolean hasRun() {
        return calls > 0 || totalMicros > 0;
    }

    Report.MethodRow row() {
        return new Report.MethodRow(owner, name, signature, calls, selfMicros, totalMicros);
    }
}
