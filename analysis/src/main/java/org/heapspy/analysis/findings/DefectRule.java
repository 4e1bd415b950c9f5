package org.heapspy.analysis.findings;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;

/** Reports bugs in the collector itself: the first heap corruption, the first failed assertion, and a crash. */
public final class DefectRule {
    public record Found(Defect defect) implements Result {
        @Override
        public Object variant() {
            return defect.getClass();
        }
    }

    private final Map<Class<?>, Defect> firstOfKind = new HashMap<>();
    private final Map<Long, Long> times = new HashMap<>();
    private long lastSafepoint = Readings.UNKNOWN;
    private long lastMicros;

    void add(Defect defect) {
        if (firstOfKind.putIfAbsent(defect.getClass(), defect) == null) {
            times.putIfAbsent(defect.safepoint(), lastMicros);
        }
    }

    void frame(long safepoint, long micros) {
        lastSafepoint = safepoint;
        lastMicros = micros;
        if (!times.isEmpty()) {
            times.replace(safepoint, micros);
        }
    }

    /** Returns the findings in the order in which the defects were detected. */
    Stream<Finding> judge(RunTraits.Origin origin, LongFunction<ProcessEvidence> processAt) {
        // A simulation stops itself with an assertion, which adds nothing once the verifier has named the fault.
        boolean isExplained = origin == RunTraits.Origin.SIMULATOR && firstOfKind.containsKey(Corruption.class);
        return firstOfKind.values().stream()
                .filter(defect -> !isExplained || defect instanceof Corruption)
                .sorted(Defect.EARLIEST_FIRST)
                .flatMap(defect -> processAt
                        .apply(defect.safepoint())
                        .found(
                                defect instanceof Defect.Crash ? RuleName.CRASH : RuleName.HEAP_CORRUPTION,
                                new Found(defect),
                                // Output that ends in a collection may only be a truncated file.
                                defect instanceof Defect.Crash crash
                                                && crash.ending() == Defect.Ending.OUTPUT_ENDS_IN_COLLECTION
                                        ? Finding.Severity.WARNING
                                        : Finding.Severity.PROBLEM,
                                Stretch.at(
                                        Math.min(defect.safepoint(), lastSafepoint),
                                        times.getOrDefault(defect.safepoint(), lastMicros)),
                                Remedy.NONE));
    }
}
