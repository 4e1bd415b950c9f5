package org.heapspy.sim.collector;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.heapspy.sim.heap.FreeListArea;

/** A collector-specific measurement, which clients see as a stream. */
public sealed interface Gauge {
    String BYTES = "bytes";

    String name();

    /** A tile shows the largest value among its objects. */
    record OfObjects(String name, String unit, IntUnaryOperator value) implements Gauge {}

    /** A value computed for a range of addresses. The value for the whole area is the summary. */
    record OfRange(String name, String unit, IntBinaryOperator value) implements Gauge {}

    /** {@code kindAt} maps an address to an index into {@code kinds}. */
    record Kinds(String name, List<String> kinds, IntUnaryOperator kindAt) implements Gauge {}

    /** The colours of the objects in a trace. */
    record MarkColour() implements Gauge {
        @Override
        public String name() {
            return "Mark colour";
        }
    }

    static Gauge largestHole(FreeListArea area) {
        return new OfRange("Largest hole", BYTES, area::largestHole);
    }
}
