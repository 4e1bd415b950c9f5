package org.heapspy.sim;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.heapspy.connection.Address;
import org.heapspy.model.Narration;
import org.heapspy.model.ObjectTable;
import org.heapspy.relay.Relay;
import org.heapspy.server.ServerInterpreter;
import org.heapspy.sim.census.AreaCensus;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Area;

/** A simulation behind a GCspy server on a free loopback port. It starts when its client connects. */
final class SimServer {
    private final ServerInterpreter server = new ServerInterpreter();
    private final Playback playback;
    private final Simulation simulation;
    private final ObjectCensus objects;
    private final List<SimEvent> events;
    private final long[] occurrences;
    private final SafepointQueue queue = new SafepointQueue();
    private final List<AreaCensus> censuses = new ArrayList<>();

    SimServer(Setup setup, Playback playback) throws IOException {
        this.playback = playback;
        SimSettings settings = setup.settings();
        simulation = new Simulation(setup, playback::stepSize, this::publish);
        objects = new ObjectCensus(simulation, setup);
        events = simulation.events();
        occurrences = new long[events.size()];
        server.init("Simulated " + settings.collectorName(), 0, false);
        server.setGeneralInfo(settings.collector().description()
                + (setup.script() == null
                        ? ".\nWorkload: " + settings.workload().description()
                        : "") + ".\n");
        server.setClock(simulation.meter()::nanos);
        // Blocking a simulation is harmless, and happens whenever its output is piped to a pager.
        server.setStallLimit(Relay.NO_STALL_LIMIT);
        events.forEach(event -> server.addEvent(events.indexOf(event), event.title()));
        for (Area area : simulation.collector().plan().areas()) {
            var census = new AreaCensus(
                    simulation.heap(),
                    area,
                    simulation.collector().gauges(area),
                    settings.tileBytes(),
                    censuses.isEmpty());
            censuses.add(census);
            server.addSpace(census.driver());
        }
        server.startServer(false);
    }

    Address address() {
        return Address.of(server.getServerAddress());
    }

    List<SimEvent> events() {
        return events;
    }

    SafepointQueue queue() {
        return queue;
    }

    /** Runs the simulation, and returns the last caption if it ended in a failure. */
    Optional<String> run() {
        server.awaitClient();
        return simulation.run(() -> !playback.isStopped());
    }

    int scriptLine() {
        return simulation.narrator().scriptLine();
    }

    void close() {
        server.close();
    }

    private void publish(SimEvent kind, Supplier<String> caption) {
        int event = events.indexOf(kind);
        long micros = simulation.meter().nanos() / 1000;
        Narration narration = null;
        ObjectTable table = null;
        if (!playback.isStopped() && server.isConnected(event)) {
            simulation.findLive();
            narration = new Narration(caption.get(), simulation.meter().score());
            censuses.get(0).driver().setSpaceInfo(NarrationText.format(narration, micros));
            for (AreaCensus census : censuses) {
                census.take();
                census.driver().send(event);
            }
            queue.awaitRoom(() -> !playback.isStopped() && server.isConnected(event));
            table = objects.take(kind);
            playback.awaitNextSafepoint();
        }
        occurrences[event]++;
        CollectionState collection = simulation.collectionAt(kind);
        if (narration != null || collection != null) {
            queue.add(new SafepointState(
                    kind, occurrences[event], micros, simulation.readingsAt(kind), narration, collection, table));
        }
        server.serverSafepoint(event);
    }
}
