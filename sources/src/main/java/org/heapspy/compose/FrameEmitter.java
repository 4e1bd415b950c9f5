package org.heapspy.compose;

import java.util.List;
import java.util.Map;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Numbers, counts and filters a reader's frames, and keeps their times from going backwards. */
public final class FrameEmitter {
    private final Sink sink;
    private List<String> events = List.of();
    private long[] counts = new long[0];
    private volatile List<EventFilter> filters = List.of();
    private boolean begun;
    private long startEpochMillis = Readings.UNKNOWN;
    private long frames;
    private long lastMicros;
    private long lastAddedMicros;
    private Readings lastReadings = Readings.NONE;

    public FrameEmitter(Sink sink) {
        this.sink = sink;
    }

    public boolean hasBegun() {
        return begun;
    }

    public long frames() {
        return frames;
    }

    /** The index of the latest frame, or 0 before the first. */
    public long lastSafepoint() {
        return Math.max(0, frames - 1);
    }

    public long lastMicros() {
        return lastMicros;
    }

    public List<String> events() {
        return events;
    }

    public void begin(
            String format,
            String name,
            List<String> eventNames,
            List<Space> spaces,
            Map<String, String> facts,
            RunTraits traits) {
        begun = true;
        startEpochMillis = traits.startEpochMillis();
        events = eventNames;
        counts = new long[events.size()];
        sink.begin(new Run(
                format, name, "", events, spaces.stream().map(Space::layout).toList(), facts, traits));
    }

    /** Passes on a collection or a stall, once the run has begun. */
    public void report(Report report) {
        sink.report(report);
    }

    /** Reports a collection, with its end on the wall clock if the run's start is known. */
    public void reportEnded(CollectionBuilder collection) {
        if (startEpochMillis != Readings.UNKNOWN) {
            collection.endEpochMillis = startEpochMillis + collection.endMicros() / 1000;
        }
        report(collection.build());
    }

    public void warn(Warning warning) {
        sink.warning(warning);
    }

    /** Adds the latest frame to a collection. If a filter dropped that frame, the previous one is used. */
    public void addLastFrameTo(CollectionBuilder collection) {
        collection.addFrame(lastSafepoint(), lastAddedMicros, lastReadings);
    }

    /** May be called from any thread. */
    public void setFilters(List<EventFilter> wanted) {
        filters = wanted;
    }

    /** The frames before and after a collection count as one occurrence of their event. */
    public void add(int event, long timeMicros, Readings readings, List<Space> spaces) {
        add(event, timeMicros, readings, spaces, readings.phase() != Readings.Phase.BEFORE);
    }

    /** For a source whose starts and ends are different events. */
    public void addOccurrence(int event, long timeMicros, Readings readings, List<Space> spaces) {
        add(event, timeMicros, readings, spaces, true);
    }

    /** Records a time and readings without emitting a frame, where the previous frame is enough. */
    public void passOver(long timeMicros, Readings readings) {
        lastAddedMicros = Math.max(lastMicros, timeMicros);
        lastReadings = readings;
    }

    private void add(int event, long timeMicros, Readings readings, List<Space> spaces, boolean counted) {
        List<EventFilter> inForce = filters;
        boolean sent = event >= inForce.size() || inForce.get(event).transmits(counts[event]);
        long[] shown = counts.clone();
        shown[event]++;
        if (counted) {
            counts = shown;
        }
        long micros = Math.max(lastMicros, timeMicros);
        lastAddedMicros = micros;
        lastReadings = readings;
        if (sent) {
            var safepoint = new Safepoint(frames++, event, micros, micros - lastMicros, 0);
            lastMicros = micros;
            sink.frame(new Frame(safepoint, shown, spaces, readings));
        }
    }
}
