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
import java.util.OptionalLong;
import java.util.Set;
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
 * Adds up a run's pauses and stalls as it arrives. A pause counts at its frame if that has it, since a run may be left
 * before its cycle is reported, and otherwise with its collection.
 */
public final class RunTotals implements Sink {
    private final Lengths pauses = new Lengths();
    private final Map<GcCollection.Scope, Lengths> byScope = new EnumMap<>(GcCollection.Scope.class);
    private final Map<GcCollection.Scope, Long> collections = new EnumMap<>(GcCollection.Scope.class);
    private final Map<Stall.Kind, LongSummaryStatistics> stalls = new EnumMap<>(Stall.Kind.class);
    private final Map<Integer, Long> pausesByEvent = new LinkedHashMap<>();
    private final Set<Long> countedAtFrames = new HashSet<>();
    private final Map<Integer, Lengths> byProcess = new HashMap<>();
    private final List<VmProcess> processes = new ArrayList<>();
    private int process;
    private final StoppedTime stopped = new StoppedTime();
    private boolean canGivePauses;
    private int lastEvent;

    private static final class Lengths {
        long[] micros = new long[16];
        int count;

        void add(long length) {
            micros = count < micros.length ? micros : Arrays.copyOf(micros, 2 * count);
            micros[count++] = length;
        }

        PauseStatistics statistics(boolean known) {
            return PauseStatistics.of(Arrays.stream(micros, 0, count), known);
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
        if (frame.readings().pauseMicros() != Readings.UNKNOWN) {
            countedAtFrames.add(frame.safepoint().index());
            addPause(frame.readings().pauseMicros());
        }
    }

    @Override
    public void report(Report report) {
        if (report instanceof GcCollection collection) {
            collections.merge(collection.scope(), 1L, Long::sum);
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
            processes.add(next);
            process = next.index();
        }
    }

    public PauseStatistics pauses() {
        return pauses.statistics(canGivePauses && collections.isEmpty() && stalls.isEmpty());
    }

    /** Empty if the source has reported none, and so has one. */
    public List<VmProcess> processes() {
        return Collections.unmodifiableList(processes);
    }

    public PauseStatistics pausesOf(VmProcess one) {
        return byProcess.getOrDefault(one.index(), new Lengths()).statistics(false);
    }

    public Map<GcCollection.Scope, PauseStatistics> pausesByScope() {
        Map<GcCollection.Scope, PauseStatistics> statistics = new EnumMap<>(GcCollection.Scope.class);
        byScope.forEach((scope, lengths) -> statistics.put(scope, lengths.statistics(true)));
        return statistics;
    }

    /** By the event's position, in the order of their first pauses. */
    public Map<Integer, Long> pausesByEvent() {
        return Collections.unmodifiableMap(pausesByEvent);
    }

    public Map<GcCollection.Scope, Long> collections() {
        return Collections.unmodifiableMap(collections);
    }

    /** Of their lengths in microseconds. Those of a kind that the source gives no length for are left out. */
    public Map<Stall.Kind, LongSummaryStatistics> stalls() {
        return Collections.unmodifiableMap(stalls);
    }

    public OptionalLong stoppedMicros() {
        return stopped.micros();
    }

    private void add(Stall stall) {
        if (stall.micros() != Readings.UNKNOWN) {
            stalls.computeIfAbsent(stall.kind(), kind -> new LongSummaryStatistics())
                    .accept(stall.micros());
        }
        stopped.add(stall);
    }

    private void addPause(long micros) {
        pauses.add(micros);
        byProcess.computeIfAbsent(process, index -> new Lengths()).add(micros);
        pausesByEvent.merge(lastEvent, 1L, Long::sum);
    }
}
