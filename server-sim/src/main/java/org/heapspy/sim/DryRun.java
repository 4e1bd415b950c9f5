package org.heapspy.sim;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.SemispacePair;
import org.heapspy.sim.script.Script;
import org.jspecify.annotations.Nullable;

/** Runs a scenario once in advance to measure how much of each area it fills, so that all frames share one layout. */
final class DryRun {
    /** A scenario with more objects gets no dry run, since it is drawn without spare room anyway. */
    private static final int MOST_OBJECTS = 150;

    /**
     * An object whose offset exceeds this multiple of the total allocation is not measured, since it is drawn in a row
     * of its own.
     */
    private static final int FURTHEST = 4;

    private final Map<Integer, Long> filled = new HashMap<>();
    private final long allocated;
    private @Nullable Simulation simulation;

    DryRun(Setup setup, Script script) {
        allocated = script.allocatedBytes();
        // Skip a student's collector: it may be slow to fail, or behave differently on a second run.
        if (setup.student() == null && script.objects().size() <= MOST_OBJECTS) {
            simulation = new Simulation(setup, () -> StepSize.PHASE, (event, caption) -> measure());
            simulation.run(() -> true);
        }
    }

    static List<Area> withSeparateHalves(List<Area> areas) {
        return areas.stream()
                .flatMap(area ->
                        area instanceof SemispacePair pair ? Stream.of(pair.to(), pair.from()) : Stream.of(area))
                .toList();
    }

    long expectedBytes(Area area) {
        return Math.min(area.capacityBytes(), simulation == null ? allocated : filled.getOrDefault(area.start(), 0L));
    }

    private void measure() {
        Simulation running = requireNonNull(simulation);
        Heap heap = running.heap();
        for (Area area : withSeparateHalves(running.collector().plan().areas())) {
            heap.forEachObject(area, object -> {
                if (Heap.bytesIn(object - area.start()) < FURTHEST * allocated) {
                    filled.merge(area.start(), Heap.bytesIn(object + heap.sizeOf(object) - area.start()), Math::max);
                }
            });
        }
    }
}
