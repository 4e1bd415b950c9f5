package org.heapspy.analysis.findings;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.OldObjects;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.jspecify.annotations.Nullable;

/** The rules of one process, and the measurements that they share. Its memory use does not grow with the run. */
public final class ProcessEvidence {
    /**
     * If the source has the JVM's first collection, and it comes this early, the process is timed from the JVM's start.
     */
    private static final long START_UP_MICROS = 60_000_000;

    /** A stretch is lasting if it covers this time, or {@link #LASTING_SHARE} of the process's life. */
    private static final long LASTING_MICROS = 60_000_000;

    private static final double LASTING_SHARE = 0.2;

    /** A heap that is filling up triggers these rules falsely, so a leak or an exhausted heap suppresses them. */
    private static final Set<RuleName> MISTAKEN_IN_A_FULL_HEAP =
            EnumSet.of(RuleName.HEAP_TOO_SMALL, RuleName.PREMATURE_PROMOTION, RuleName.FRAGMENTATION);

    /** A heap that is filling up really causes these findings, but their usual fixes would hide the cause. */
    private static final Set<RuleName> SYMPTOMS_OF_A_FULL_HEAP = EnumSet.of(
            RuleName.EVACUATION_FAILURE,
            RuleName.CONCURRENT_FAILURE,
            RuleName.ALLOCATION_STALL,
            RuleName.HUMONGOUS,
            RuleName.LONG_PAUSE);

    final RunTraits.Origin origin;
    final Flow flow;
    final Exhaustion exhaustion = new Exhaustion(this);
    final Remedies remedies = new Remedies(this);
    final StoppedTime stopped = new StoppedTime();
    final Tally pauses = new Tally();
    final ProcessHistory history = new ProcessHistory();

    @Nullable
    HeapAnalysis snapshot;

    /** Null unless the source is a flight recording. */
    @Nullable
    OldObjects oldObjects;

    private final VmProcess process;
    private final boolean fromStart;
    private final List<Rule> rules;
    private final long[] byScope = new long[GcCollection.Scope.values().length];
    private long collections;
    private boolean hasCauses;
    private boolean hasIncidents;
    private long startMicros = Readings.UNKNOWN;
    private long endMicros;
    private long limitBytes = Readings.UNKNOWN;
    private long capacityBytes = Readings.UNKNOWN;
    private long lastGrowthMicros = Readings.UNKNOWN;

    ProcessEvidence(VmProcess process, RunTraits.Origin origin, boolean fromStart) {
        this.process = process;
        this.origin = origin;
        this.fromStart = fromStart;
        flow = new Flow(origin == RunTraits.Origin.SIMULATOR, process.vm().collectsConcurrently());
        rules = List.of(
                new OutOfMemoryRule(this),
                new LeakRule(this),
                new NativeMemoryRule(this),
                new MemoryLimitRule(this),
                new GcLockerRule(this),
                new HeapTooSmallRule(this),
                new PrematurePromotionRule(this),
                new HumongousRule(this),
                new ExplicitGcRule(this),
                new MetaspaceRule(this),
                new CpuStarvedRule(this),
                new FragmentationRule(this),
                new EvacuationFailureRule(this),
                new ConcurrentFailureRule(this),
                new AllocationStallRule(this),
                new SlowSafepointRule(this),
                new LongPauseRule(this));
    }

    public VmProcess process() {
        return process;
    }

    public Flow flow() {
        return flow;
    }

    void add(RunOrder.Sample frame) {
        long micros = frame.micros();
        HeapUse use = frame.use();
        addTime(micros, micros);
        limitBytes = Math.max(limitBytes, frame.limitBytes());
        // Ignore small changes: Parallel's capacity varies with the size of its survivor spaces.
        lastGrowthMicros =
                capacityBytes > 0 && use.capacity() > capacityBytes + capacityBytes / 20 ? micros : lastGrowthMicros;
        capacityBytes = Math.max(capacityBytes, use.capacity());
        flow.frame(frame.safepoint(), micros, use.used(), frame.allocatedBytes());
    }

    void add(GcCollection collection) {
        if (collections++ == 0
                && fromStart
                && collection.gcId() <= 0
                && collection.startMicros() - process.startMicros() < START_UP_MICROS) {
            startMicros = process.startMicros();
        }
        addTime(collection.startMicros(), collection.endMicros());
        byScope[collection.scope().ordinal()]++;
        hasCauses |= collection.cause() != GcCollection.Cause.UNKNOWN;
        capacityBytes = Math.max(capacityBytes, collection.heap().capacity());
        for (GcCollection.Pause pause : collection.pauses()) {
            pauses.add(Stretch.at(pause.safepoint(), pause.startMicros()), pause.micros());
        }
        flow.add(collection);
        exhaustion.add(collection);
        for (Rule rule : rules) {
            rule.add(collection);
        }
    }

    void add(Stall stall, long safepoint) {
        hasIncidents = true;
        addTime(stall.startMicros(), stall.endMicros());
        stopped.add(stall);
        for (Rule rule : rules) {
            rule.add(stall, safepoint);
        }
    }

    void add(AllocationFailure failure) {
        hasIncidents = true;
        exhaustion.add(failure);
        rules.forEach(rule -> rule.add(failure));
    }

    Stream<Finding> judge() {
        List<Finding> found = rules.stream()
                .flatMap(Rule::judge)
                .filter(finding ->
                        collections > 0 || hasIncidents || !finding.cannotTell() || finding.rule() == RuleName.LEAK)
                .toList();
        // Evacuation already fails while the heap is filling, so each stretch is extended backwards.
        List<Stretch> filling = found.stream()
                .filter(ProcessEvidence::fillsTheHeap)
                .map(finding -> requireNonNull(finding.stretch()).withLead(lastingMicros()))
                .toList();
        return found.stream().flatMap(finding -> {
            Stretch stretch = finding.stretch();
            if (stretch == null || filling.stream().noneMatch(stretch::overlaps)) {
                return Stream.of(finding);
            } else if (SYMPTOMS_OF_A_FULL_HEAP.contains(finding.rule())) {
                return Stream.of(new Finding(
                        finding.rule(), finding.result(), finding.severity(), process, stretch, Remedy.FIX_THE_CAUSE));
            }
            return Stream.of(finding).filter(kept -> !MISTAKEN_IN_A_FULL_HEAP.contains(kept.rule()));
        });
    }

    Stream<Finding> found(RuleName rule, Result result, Finding.Severity severity, Stretch stretch, Remedy remedy) {
        return Stream.of(new Finding(rule, result, severity, process, stretch, remedy));
    }

    Stream<Finding> cannotTell(RuleName rule, CannotTell.Lack lack) {
        return Stream.of(
                new Finding(rule, new CannotTell(lack), Finding.Severity.NOTE, process, null, remedies.toLog(lack)));
    }

    Vm vm() {
        return process.vm();
    }

    /** The maximum heap size. A simulated heap never grows, so its capacity is its maximum. */
    long limitBytes() {
        return limitBytes <= 0 && origin == RunTraits.Origin.SIMULATOR ? capacityBytes : limitBytes;
    }

    /** The maximum heap size or, if that is unknown, the largest committed size. */
    long heapBytes() {
        return limitBytes > 0 ? limitBytes : capacityBytes;
    }

    long largestCapacity() {
        return capacityBytes;
    }

    /** Whether the heap could probably still expand at a time: its maximum is unknown, and it did expand later. */
    boolean mayStillGrowAt(long micros) {
        return limitBytes() <= 0 && lastGrowthMicros >= micros;
    }

    long startMicros() {
        return startMicros;
    }

    long endMicros() {
        return endMicros;
    }

    long micros() {
        return startMicros == Readings.UNKNOWN ? 0 : endMicros - startMicros;
    }

    boolean isLasting(Stretch stretch) {
        return stretch.micros() >= lastingMicros();
    }

    private long lastingMicros() {
        return Math.min(LASTING_MICROS, (long) (LASTING_SHARE * micros()));
    }

    long collections() {
        return collections;
    }

    long count(GcCollection.Scope scope) {
        return byScope[scope.ordinal()];
    }

    boolean knowsCauses() {
        return hasCauses;
    }

    private static boolean fillsTheHeap(Finding finding) {
        return finding.severity() == Finding.Severity.PROBLEM
                && (finding.rule() == RuleName.LEAK
                        || (finding.result() instanceof OutOfMemoryRule.HeapExhausted heap
                                && heap.course() != Exhaustion.Course.ALWAYS_FULL));
    }

    private void addTime(long from, long to) {
        startMicros = startMicros == Readings.UNKNOWN ? from : Math.min(startMicros, from);
        endMicros = Math.max(endMicros, to);
    }
}
