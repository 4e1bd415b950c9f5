package org.heapspy.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.heapspy.derive.CollectionDeriver;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.heapspy.source.Sink;

/**
 * Adds up what describes a run and no rule reads: its length, and how long its pauses and stalls were. A pause counts at
 * its frame if that has it, since a run may be left before its cycle is reported, and otherwise with its collection.
 */
public final class RunTotals implements Sink {
    private final Map<GcCollection.Scope, Lengths> byScope = new EnumMap<>(GcCollection.Scope.class);
    private final Map<Stall.Kind, LongSummaryStatistics> stalls = new EnumMap<>(Stall.Kind.class);
    private final Map<Integer, Long> pausesByEvent = new LinkedHashMap<>();
    private final Set<Long> countedAtFrames = new HashSet<>();
    private final Map<Integer, Lengths> byProcess = new HashMap<>();
    private final List<String> classSamples = new ArrayList<>();
    private int process;
    private boolean canGivePauses;
    private boolean hasCollections;
    private int lastEvent;
    private long safepoints;
    private long firstMicros;
    private long lastMicros;
    private long logEntries;

    private static final class Lengths {
        long[] micros = new long[16];
        int count;

        void add(long length) {
            micros = count < micros.length ? micros : Arrays.copyOf(micros, 2 * count);
            micros[count++] = length;
        }

        LongStream stream() {
            return Arrays.stream(micros, 0, count);
        }
    }

    @Override
    public void begin(Run run) {
        canGivePauses = canGivePauses(run);
    }

    /** Whether a run of this kind that has not collected is known to have had no pauses. */
    public static boolean canGivePauses(Run run) {
        return switch (run.traits().origin()) {
            case GCSPY, OTHER -> CollectionDeriver.findsPausesAmong(run.events());
            case SNAPSHOT -> false;
            case SIMULATOR, HOTSPOT, OPENJ9, JIKES_RVM -> true;
        };
    }

    @Override
    public void frame(Frame frame) {
        lastEvent = frame.safepoint().event();
        lastMicros = frame.safepoint().timeMicros();
        firstMicros = safepoints++ == 0 ? lastMicros : firstMicros;
        if (frame.readings().pauseMicros() != Readings.UNKNOWN) {
            countedAtFrames.add(frame.safepoint().index());
            addPause(frame.readings().pauseMicros());
        }
    }

    @Override
    public void report(Report report) {
        if (report instanceof GcCollection collection) {
            hasCollections = true;
            for (GcCollection.Pause pause : collection.pauses()) {
                byScope.computeIfAbsent(collection.scope(), scope -> new Lengths())
                        .add(pause.micros());
                if (!countedAtFrames.remove(pause.safepoint())) {
                    addPause(pause.micros());
                }
            }
        } else if (report instanceof Stall stall) {
            add(stall);
        } else if (report instanceof VmProcess next) {
            process = next.index();
        } else if (report instanceof Report.Classes sample) {
            classSamples.add(sample.label());
        } else if (report instanceof Report.Entry entry && !entry.isGap()) {
            logEntries++;
        }
    }

    public long safepoints() {
        return safepoints;
    }

    /** The time of the last safepoint. */
    public long lastMicros() {
        return lastMicros;
    }

    /** From the first safepoint to the last. */
    public long micros() {
        return lastMicros - firstMicros;
    }

    public long logEntries() {
        return logEntries;
    }

    /** Their labels. */
    public List<String> classSamples() {
        return Collections.unmodifiableList(classSamples);
    }

    public PauseStatistics pauses() {
        return PauseStatistics.of(
                byProcess.values().stream().flatMapToLong(Lengths::stream),
                canGivePauses && !hasCollections && stalls.isEmpty());
    }

    public PauseStatistics pausesOf(VmProcess one) {
        return PauseStatistics.of(byProcess.getOrDefault(one.index(), new Lengths()).stream(), false);
    }

    public Map<GcCollection.Scope, PauseStatistics> pausesByScope() {
        Map<GcCollection.Scope, PauseStatistics> statistics = new EnumMap<>(GcCollection.Scope.class);
        byScope.forEach((scope, lengths) -> statistics.put(scope, PauseStatistics.of(lengths.stream(), true)));
        return statistics;
    }

    /** By the event's position, in the order of their first pauses. */
    public Map<Integer, Long> pausesByEvent() {
        return Collections.unmodifiableMap(pausesByEvent);
    }

    /** Of their lengths in microseconds. Those of a kind that the source gives no length for are left out. */
    public Map<Stall.Kind, LongSummaryStatistics> stalls() {
        return Collections.unmodifiableMap(stalls);
    }

    private void add(Stall stall) {
        if (stall.micros() != Readings.UNKNOWN) {
            stalls.computeIfAbsent(stall.kind(), kind -> new LongSummaryStatistics())
                    .accept(stall.micros());
        }
    }

    private void addPause(long micros) {
        byProcess.computeIfAbsent(process, index -> new Lengths()).add(micros);
        pausesByEvent.merge(lastEvent, 1L, Long::sum);
    }
}
