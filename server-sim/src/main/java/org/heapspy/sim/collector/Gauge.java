package org.heapspy.sim.collector;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.heapspy.sim.heap.FreeListArea;

/** A figure that explains a collector, which clients see as a stream. */
public sealed interface Gauge {
    String BYTES = "bytes";

    String name();

    /** A tile shows the largest value among its objects. */
    record OfObjects(String name, String unit, IntUnaryOperator value) implements Gauge {}

    /** A value for any range of addresses. That of the whole area is the summary. */
    record OfRange(String name, String unit, IntBinaryOperator value) implements Gauge {}

    /** The position among {@code kinds} of what lies at an address. */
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
