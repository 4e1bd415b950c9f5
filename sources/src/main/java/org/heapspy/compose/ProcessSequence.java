package org.heapspy.compose;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Concatenates the processes of one source into one run. Each process has its own reader, which counts its times and
 * safepoints from 0. A process that yields nothing is left out, unless there is no other.
 */
public final class ProcessSequence {
    private static final List<String> SETTINGS = List.of("JDK", "Collector", "Heap limit", "Region size");
    private static final int MOST_LISTED_VALUES = 5;

    private final Sink sink;
    private final Map<String, Set<String>> settings = new HashMap<>();
    private final Set<Warning> given = new HashSet<>();
    private final Set<Warning> early = new LinkedHashSet<>();
    private @Nullable Run run;
    private @Nullable Part firstDescribed;
    private int processes;
    private long frames;
    private long lastFrameMicros;
    private long endMicros;
    private long[] counts = new long[0];

    public ProcessSequence(Sink sink) {
        this.sink = sink;
    }

    /** The sink for the next process. Its reader must finish before the following one emits anything. */
    public Sink next(String name) {
        return new Part(name);
    }

    /** Gives a warning of the kind {@code several} if there was more than one process. */
    public void finish(Warning.Kind several) {
        if (run == null && firstDescribed != null) {
            firstDescribed.start();
        }

        if (processes > 1) {
            sink.warning(Warning.of(several).counting(processes));
        }
    }

    /** Defers the warning until the run has begun. */
    public void warn(Warning warning) {
        if (run == null) {
            early.add(warning);
        } else if (given.add(warning)) {
            sink.warning(warning);
        }
    }

    /** The run's facts are its first process's, so a fact in which the processes differ is replaced by all its values. */
    private void noteSetting(String label, String value) {
        Set<String> values = settings.computeIfAbsent(label, first -> new LinkedHashSet<>());
        if (value.equals(Run.NOT_STORED) || values.contains(value) || values.size() > MOST_LISTED_VALUES) {
            return;
        }
        values.add(value);
        if (values.size() > 1) {
            String listed = values.size() > MOST_LISTED_VALUES ? "" : ": " + String.join(", ", values);
            sink.report(new Report.Fact(label, "differs by process" + listed));
        }
    }

    private final class Part implements Sink {
        private final String name;
        private final List<Warning> notes = new ArrayList<>();
        private @Nullable Run own;
        private @Nullable VmProcess process;
        private int[] eventInRun = new int[0];
        private long[] earlierCounts = new long[0];

        Part(String name) {
            this.name = name;
        }

        @Override
        public void begin(Run described) {
            own = described;
            firstDescribed = firstDescribed == null ? this : firstDescribed;
        }

        @Override
        public void frame(Frame frame) {
            VmProcess owner = start();
            Frame placed = owner.index() == 0 ? frame : within(owner, frame);
            frames++;
            counts = placed.counts();
            lastFrameMicros = placed.safepoint().timeMicros();
            endMicros = Math.max(endMicros, lastFrameMicros);
            sink.frame(placed);
        }

        @Override
        public void report(Report report) {
            VmProcess owner = start();
            Report placed = owner.index() == 0 ? report : within(owner, report);
            if (placed instanceof GcCollection collection) {
                endMicros = Math.max(endMicros, collection.endMicros());
            } else if (placed instanceof Stall stall) {
                endMicros = Math.max(endMicros, stall.endMicros());
            }
            sink.report(placed);
        }

        @Override
        public void warning(Warning warning) {
            if (process != null || warning.dataLost()) {
                warn(warning);
            } else {
                notes.add(warning);
            }
        }

        VmProcess start() {
            if (process != null) {
                return process;
            }
            Run described = requireNonNull(own);
            Run whole = requireNonNullElse(run, described);
            if (run == null) {
                run = whole;
                counts = new long[whole.events().size()];
                sink.begin(whole);
            }
            // A later process may have another collector. Its unknown events are mapped to the run's last event.
            eventInRun = described.events().stream()
                    .mapToInt(event -> Math.floorMod(
                            whole.events().indexOf(event), whole.events().size()))
                    .toArray();
            earlierCounts = counts;
            early.forEach(ProcessSequence.this::warn);
            notes.forEach(ProcessSequence.this::warn);
            var started = new VmProcess(
                    processes,
                    name,
                    frames,
                    startMicros(whole, described),
                    described.traits().vm());
            processes++;
            process = started;
            sink.report(started);
            SETTINGS.forEach(label -> noteSetting(label, described.facts().getOrDefault(label, Run.NOT_STORED)));
            return started;
        }

        /** If both have wall-clock start times, the gap in which no process ran is preserved. */
        private long startMicros(Run whole, Run described) {
            long first = whole.traits().startEpochMillis();
            long start = described.traits().startEpochMillis();
            return first == Readings.UNKNOWN || start == Readings.UNKNOWN
                    ? endMicros
                    : Math.max(endMicros, 1000 * (start - first));
        }

        private Frame within(VmProcess owner, Frame frame) {
            long[] all = earlierCounts.clone();
            for (int event = 0; event < eventInRun.length; event++) {
                all[eventInRun[event]] += frame.counts()[event];
            }
            Safepoint at = frame.safepoint();
            long micros = owner.startMicros() + at.timeMicros();
            return new Frame(
                    new Safepoint(
                            frames, eventInRun[at.event()], micros, micros - lastFrameMicros, at.compensationMicros()),
                    all,
                    frame.spaces(),
                    frame.readings());
        }

        private static Report within(VmProcess owner, Report report) {
            if (report instanceof GcCollection collection) {
                return collection.within(owner);
            } else if (report instanceof OldObjects old) {
                return old.within(owner);
            } else if (report instanceof ProcessSample sample) {
                return sample.at(
                        owner.startMicros() + sample.micros(),
                        owner.firstSafepoint() + sample.safepoint(),
                        owner.index());
            } else if (report instanceof Stall stall) {
                return new Stall(
                        stall.kind(),
                        owner.startMicros() + stall.startMicros(),
                        stall.micros(),
                        stall.thread(),
                        stall.stoppedMicros(),
                        owner.index());
            } else if (report instanceof AllocationFailure failure) {
                return new AllocationFailure(
                        failure.kind(),
                        owner.startMicros() + failure.micros(),
                        owner.firstSafepoint() + failure.safepoint(),
                        owner.index());
            }
            return report;
        }
    }
}
