package org.heapspy.openj9;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.compose.Chronicle;
import org.heapspy.compose.Fills;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** Tells a sink of an OpenJ9 heap, as a proportional fill. */
public final class HeapTotals {
    private final Chronicle chronicle;
    private final Fills fills = new Fills();
    private final Shape shape;
    private final long limitBytes;

    /** Describes the run. With no {@code first} occupancy it has no heap. */
    public HeapTotals(
            Sink sink,
            String format,
            Map<String, String> facts,
            long limitBytes,
            Shape shape,
            @Nullable Occupancy first) {
        this.shape = shape;
        this.limitBytes = limitBytes > 0 ? limitBytes : Readings.UNKNOWN;
        chronicle = new Chronicle(sink);
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.put("Heap limit", limitBytes > 0 ? Bytes.text(limitBytes) : Run.NOT_STORED);
        if (first != null) {
            all.put(
                    Run.FILL,
                    "OpenJ9 gives only totals, so the tiles show how much is used, and not where"
                            + (shape == Shape.GENERATIONS ? "; the nursery's survivor part counts as used" : ""));
        }
        chronicle.begin(
                format,
                "OpenJ9",
                Stream.of(GcEvent.values()).map(GcEvent::title).toList(),
                first == null ? List.of() : picture(first),
                all);
    }

    /** {@code whole} may have been measured a moment before the parts. */
    public void add(GcEvent event, long micros, Readings readings, Occupancy.Amount whole, Occupancy parts) {
        chronicle.add(
                event.ordinal(),
                micros,
                readings.withName(event.title())
                        .withUse(whole.total() - whole.free(), whole.total())
                        .withLimit(limitBytes),
                picture(parts));
    }

    private List<Space> picture(Occupancy heap) {
        return fills.of(shape.parts(heap), limitBytes, Fills.PROPORTIONAL);
    }
}
