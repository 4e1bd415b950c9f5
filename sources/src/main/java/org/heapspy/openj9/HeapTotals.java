package org.heapspy.openj9;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.compose.HeapPart;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.Stall;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Emits the frames of an OpenJ9 heap, as a proportional fill, and its collections and stalls. */
public final class HeapTotals {
    private static final String STALE =
            "Proportional fill. The log has no figures for this pause, so this is the last picture before it.";
    private static final String NO_FIGURES = "Proportional fill. The log has no figures up to this pause.";

    private final FrameEmitter emitter;
    private final FilledSpaces fills = new FilledSpaces();
    private final HeapShape shape;
    private final long limitBytes;

    private final List<Space> withoutFigures;
    private @Nullable List<Space> last;

    /** Begins the run. If {@code first} is null, the run has no heap to show. */
    public HeapTotals(
            Sink sink,
            String format,
            Map<String, String> facts,
            long limitBytes,
            HeapShape shape,
            @Nullable Occupancy first,
            List<GcEvent> events,
            RunTraits traits) {
        this.shape = shape;

        this.limitBytes = limitBytes > 0 ? limitBytes : Readings.UNKNOWN;
        emitter = new FrameEmitter(sink);
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.put("Heap limit", limitBytes > 0 ? Bytes.text(limitBytes) : Run.NOT_STORED);

        withoutFigures = first == null
                ? List.of()
                : fills.of(
                        shape.parts(first).stream()
                                .map(part -> new HeapPart(part.name(), Readings.UNKNOWN, part.capacity()))
                                .toList(),
                        limitBytes,
                        NO_FIGURES);
        emitter.begin(
                format,
                "OpenJ9",
                events.stream().map(GcEvent::title).toList(),
                first == null ? List.of() : picture(first),
                all,
                first == null ? traits : traits.proportional(""));
    }

    /** {@code whole} may have been measured a moment before the parts. */
    public void add(GcEvent event, long micros, Readings readings, Occupancy.Amount whole, Occupancy parts) {
        last = picture(parts);
        Readings named = readings.withName(event.title()).withLimit(limitBytes);
        emitter.add(event.ordinal(), micros, named.withUse(whole.used(), whole.total()), last);
    }

    public void addLastFrameTo(CollectionBuilder collection) {
        emitter.addLastFrameTo(collection);
    }

    public void reportFailure(AllocationFailure.Kind kind) {
        emitter.report(new AllocationFailure(kind, emitter.lastMicros(), emitter.lastSafepoint(), 0));
    }

    public void report(Stall stall) {
        emitter.report(stall);
    }

    /** Skips a collection that has no frame, since only its start is known. */
    public void report(CollectionBuilder collection) {
        if (collection.hasFrames()) {
            emitter.reportEnded(collection);
        }
    }

    /** Adds a frame for a pause without heap figures. It repeats the previous frame's spaces, marked as stale. */
    public void addWithoutFigures(GcEvent event, long micros, Readings readings) {
        emitter.add(
                event.ordinal(),
                micros,
                readings.withLimit(limitBytes),
                last == null
                        ? withoutFigures
                        : last.stream()
                                .map(space -> space.withInfo(STALE)
                                        .withAccuracy(space.accuracy().stale()))
                                .toList());
    }

    private List<Space> picture(Occupancy heap) {
        return fills.of(shape.parts(heap), limitBytes, FilledSpaces.PROPORTIONAL);
    }
}
