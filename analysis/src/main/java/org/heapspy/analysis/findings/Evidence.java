package org.heapspy.analysis.findings;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/**
 * Routes a run, or a range of it, to the {@link ProcessEvidence} of each process. Feed it everything before asking for
 * findings.
 */
public final class Evidence implements Sink {
    private static final HeapUse UNKNOWN_USE = new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, false);

    private final RunTraits traits;
    private final boolean fromStart;
    private final Map<Integer, VmProcess> described = new TreeMap<>();
    private final NavigableMap<Long, Integer> byFirstSafepoint = new TreeMap<>(Map.of(Long.MIN_VALUE, 0));
    private final Map<Integer, ProcessEvidence> processes = new TreeMap<>();
    private final Map<Integer, OldObjects> oldObjects = new TreeMap<>();
    private final DefectRule defects = new DefectRule();
    private @Nullable HeapEvidence heap;
    private final RunOrder order = new RunOrder(this::at, this::of);

    /** {@code fromStart} is false for a range that begins later than its run. */
    public Evidence(RunTraits traits, boolean fromStart) {
        this.traits = traits;
        this.fromStart = fromStart;
    }

    @Override
    public void frame(Frame frame) {
        Readings readings = frame.readings();
        frame(
                frame.safepoint().index(),
                frame.safepoint().timeMicros(),
                HeapUse.of(frame),
                readings.limitBytes(),
                readings.allocatedBytes());
    }

    public void frame(long index, long micros, HeapUse use, long limit, long allocated) {
        defects.frame(index, micros);
        order.add(new RunOrder.Sample(index, micros, use.inBytes() ? use : UNKNOWN_USE, limit, allocated));
    }

    @Override
    public void report(Report report) {
        if (report instanceof GcCollection collection) {
            order.collections.add(collection);
        } else if (report instanceof Stall stall) {
            order.stalls.add(stall);
        } else if (report instanceof AllocationFailure failure) {
            order.failures.add(failure);
        } else if (report instanceof Defect defect) {
            defects.add(defect);
        } else if (report instanceof ProcessSample sample) {
            of(sample.process()).history.add(sample);
        } else if (report instanceof OldObjects old) {
            oldObjects.put(old.process(), old);
        } else if (report instanceof VmProcess process) {
            described.put(process.index(), process);
            byFirstSafepoint.put(process.firstSafepoint(), process.index());
        }
    }

    /** Supplies the reports of a stored run. Call this before feeding the frames: the iterators are read lazily. */
    public void reports(
            Iterator<GcCollection> collections, Iterator<Stall> stalls, Iterator<AllocationFailure> failures) {
        order.collections.takeFrom(collections);
        order.stalls.takeFrom(stalls);
        order.failures.takeFrom(failures);
    }

    /** Supplies a heap snapshot. The snapshot is not analysed until findings are requested. */
    public void objects(HeapAnalysis analysis, Safepoint taken) {
        at(taken.index()).snapshot = analysis;
        heap = JavaHeap.of(analysis.snapshot())
                .map(java -> new HeapEvidence(
                        at(taken.index()), analysis, java, Stretch.at(taken.index(), taken.timeMicros())))
                .orElse(null);
    }

    public Optional<HeapAnalysis> snapshot() {
        return Optional.ofNullable(heap).map(HeapEvidence::analysis);
    }

    public RunTraits traits() {
        return traits;
    }

    /** The processes that have received any data, in order. */
    public List<ProcessEvidence> processes() {
        order.flush();
        processes.forEach((index, process) -> process.oldObjects = oldObjects.get(index));
        return List.copyOf(processes.values());
    }

    /** The processes that the source described, in order. A source that describes none has one process. */
    public List<VmProcess> describedProcesses() {
        return List.copyOf(described.values());
    }

    /** The number of collections of each scope. Scopes that never occurred are absent. */
    public Map<GcCollection.Scope, Long> collections() {
        Map<GcCollection.Scope, Long> counts = new EnumMap<>(GcCollection.Scope.class);
        for (GcCollection.Scope scope : GcCollection.Scope.values()) {
            processes().stream()
                    .filter(process -> process.count(scope) > 0)
                    .forEach(process -> counts.merge(scope, process.count(scope), Long::sum));
        }
        return counts;
    }

    /** The heap size of the process with the largest heap. */
    public long heapBytes() {
        return processes().stream().mapToLong(ProcessEvidence::heapBytes).max().orElse(Readings.UNKNOWN);
    }

    /** Problems and warnings come before notes. Each group is ordered by rule, and then by process. */
    public List<Finding> findings() {
        return Stream.of(
                        Stream.ofNullable(heap).flatMap(HeapEvidence::judge),
                        processes().stream().flatMap(ProcessEvidence::judge),
                        defects.judge(traits.origin(), this::at))
                .flatMap(found -> found)
                .sorted(Comparator.comparing((Finding finding) -> finding.severity() == Finding.Severity.NOTE)
                        .thenComparing(Finding::cannotTell)
                        .thenComparing(Finding::rule))
                .toList();
    }

    private ProcessEvidence at(long index) {
        return of(requireNonNull(byFirstSafepoint.floorEntry(index)).getValue());
    }

    private ProcessEvidence of(int index) {
        return processes.computeIfAbsent(
                index,
                unused -> new ProcessEvidence(
                        described.getOrDefault(index, new VmProcess(index, "", 0, 0, traits.vm())),
                        traits.origin(),
                        fromStart));
    }
}
