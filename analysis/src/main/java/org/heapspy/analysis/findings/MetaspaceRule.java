package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;

/** Loaded classes keep starting collections. */
final class MetaspaceRule {
    /** From its default, the threshold reaches about 100 MB in four steps, which a large program takes as it starts. */
    private static final int LEAST_COUNT = 5;

    /** Collections that stop before this share of the run were those of start-up. */
    private static final double START_UP = 0.3;

    /** Enough for the classes of most programs. */
    private static final long LEAST_THRESHOLD = 128 << 20;

    private MetaspaceRule() {}

    static Optional<Finding> judge(Evidence run) {
        Tally caused = run.mostCaused(GcCollection.Cause.METASPACE);
        if (caused.count() == 0) {
            return Optional.empty();
        }
        boolean lasting = caused.count() >= LEAST_COUNT && run.shareAt(caused.lastMicros()) > START_UP;
        String flag = run.traits.vm().jdk() == 7 ? "-XX:PermSize=" : "-XX:MetaspaceSize=";
        return Finding.of(
                Rule.METASPACE,
                lasting ? Severity.WARNING : Severity.NOTE,
                caused.fromFirst(),
                Flags.of(run, flag + Flags.size(Math.max(LEAST_THRESHOLD, 2 * run.metaspaceBytes()))),
                caused,
                Map.of(Measure.BYTES, run.metaspaceBytes()));
    }
}
