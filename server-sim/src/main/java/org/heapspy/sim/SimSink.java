package org.heapspy.sim;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Adds the simulation's state to each frame that arrives over the socket, and reports the collections. */
final class SimSink extends ForwardingSink {
    private final SimSettings settings;
    private final List<SimEvent> events;
    private final SafepointQueue queue;
    private @Nullable CollectionBuilder open;
    private long frames;
    private long lastMicros;
    private boolean warned;

    SimSink(Sink sink, SimSettings settings, List<SimEvent> events, SafepointQueue queue) {
        super(sink);
        this.settings = settings;
        this.events = events;
        this.queue = queue;
    }

    @Override
    public void begin(Run run) {
        super.begin(new Run(
                SimSource.FORMAT,
                run.name(),
                run.generalInfo(),
                run.events(),
                run.spaces(),
                settings.facts(),
                settings.traits()));
    }

    /** Drops a frame with no state: it was sent as the filters changed or the run stopped, so its data is stale. */
    @Override
    public void frame(Frame frame) {
        int event = frame.safepoint().event();
        List<SafepointState> states = queue.takeThrough(events.get(event), frame.counts()[event]);
        if (states.isEmpty()) {
            return;
        }
        states.subList(0, states.size() - 1).forEach(this::addToCollection);
        warnOfOverflow();
        SafepointState state = states.get(states.size() - 1);
        if (state.event() == SimEvent.LOST_OBJECT) {
            report(new Defect.FailedAssertion(
                    frames, requireNonNull(state.narration()).caption(), 0));
        }
        // The protocol's clock counts milliseconds, and many of a small heap's safepoints fall within one.
        var safepoint = new Safepoint(frames++, event, state.micros(), state.micros() - lastMicros, 0);
        lastMicros = state.micros();
        super.frame(new Frame(
                safepoint, frame.counts(), frame.spaces(), state.readings(), state.narration(), state.objects()));
        addToCollection(state);
    }

    /** Call only if the run ended by itself. A run that was closed early has states beyond its last frame. */
    void addRemaining() {
        queue.takeAll().forEach(this::addToCollection);
        warnOfOverflow();
    }

    void reportOpen() {
        if (open != null) {
            report(open.build());
            open = null;
        }
    }

    private void addToCollection(SafepointState at) {
        CollectionState state = at.collection();
        if (state == null) {
            return;
        }
        if (open == null || open.gcId != at.readings().gcId()) {
            reportOpen();
            open = newCollection(at.readings().gcId(), state.scope());
        }
        CollectionBuilder collection = open;
        // If a filter skipped this safepoint's frame, refer to the previous frame.
        collection.addFrame(
                Math.max(0, frames - 1),
                at.micros(),
                at.readings().withUse(state.heap().used(), state.heap().capacity()));
        collection.failures.addAll(state.failures());
        if (at.event() == SimEvent.GC_START) {
            state.pools()
                    .forEach((pool, use) -> collection.pools.put(
                            pool, new GcCollection.MemoryUse(use.used(), Readings.UNKNOWN, Readings.UNKNOWN)));
        } else if (at.event() == SimEvent.GC_END) {
            state.pools().forEach((pool, use) -> collection.setUseAfter(pool, use.used(), use.capacity()));
            collection.promotedBytes = state.promotedBytes();
            reportOpen();
        }
    }

    private CollectionBuilder newCollection(long id, GcCollection.Scope scope) {
        var collection = new CollectionBuilder(
                id,
                scope,
                switch (scope) {
                    case YOUNG -> "Minor collection";
                    case MIXED -> "Mixed collection";
                    case MAJOR -> "Incremental collection";
                    case FULL -> "Full collection";
                });
        collection.cause =
                scope == GcCollection.Scope.MAJOR ? GcCollection.Cause.HEURISTIC : GcCollection.Cause.ALLOCATION;
        if (settings.scenario() != null) {
            collection.cause = GcCollection.Cause.OTHER;
        }
        return collection;
    }

    private void warnOfOverflow() {
        if (!warned && queue.hasOverflowed()) {
            warned = true;
            warning(Warning.of(Warning.Kind.COLLECTIONS_FILTERED_OUT).counting(SafepointQueue.CAPACITY));
        }
    }
}
