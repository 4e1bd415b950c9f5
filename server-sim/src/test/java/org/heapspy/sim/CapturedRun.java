package org.heapspy.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.heapspy.model.Score;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.source.SourceException;

/** A simulation run with no server, and what it said. */
final class CapturedRun {
    record Stop(SimEvent event, String caption, Score score, long live, long garbage, long matureGarbage) {}

    final List<Stop> stops = new ArrayList<>();
    final Simulation simulation;

    CapturedRun(String source, int heaps) {
        this(source, heaps, (trial, event) -> {});
    }

    /** Runs until it has allocated so many times its heap. */
    CapturedRun(String source, int heaps, BiConsumer<Simulation, SimEvent> check) {
        SimSettings settings = SimSettings.parse(source);
        simulation = new Simulation(load(settings), settings::stepSize, (event, caption) -> {
            note(event, caption.get());
            check.accept(simulation(), event);
        });
        simulation.run(() -> simulation.meter().allocatedBytes() < heaps * settings.heapBytes());
    }

    List<Stop> at(SimEvent event) {
        return stops.stream().filter(stop -> stop.event().equals(event)).toList();
    }

    Stop last() {
        return stops.get(stops.size() - 1);
    }

    private static Setup load(SimSettings settings) {
        try {
            return Setup.load(settings);
        } catch (SourceException e) {
            throw new AssertionError(e);
        }
    }

    private Simulation simulation() {
        return simulation;
    }

    private void note(SimEvent event, String caption) {
        simulation.findLive();
        Heap heap = simulation.heap();
        long[] garbage = new long[2];
        for (Area area : simulation.collector().plan().areas()) {
            int side = area.name().equals("Mature") ? 1 : 0;
            heap.forEachObject(
                    area, object -> garbage[side] += heap.reachability().isLive(object) ? 0 : heap.bytesOf(object));
        }
        stops.add(new Stop(
                event,
                caption,
                simulation.meter().score(),
                heap.reachability().liveBytes(),
                garbage[0] + garbage[1],
                garbage[1]));
    }
}
