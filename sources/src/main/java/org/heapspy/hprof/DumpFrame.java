package org.heapspy.hprof;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.compose.AddressTiles;
import org.heapspy.compose.MainClasses;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** The run of one frame that a dump makes. */
record DumpFrame(JavaHeap heap, DumpObjects index, long takenMillis) {
    void emit(Sink sink) {
        ObjectGraph graph = heap.graph();
        var classes = new MainClasses(graph);
        Space space = AddressTiles.spaceOf(
                graph,
                classes,
                "By address, with long gaps closed up. A dump does not give the heap's bounds or spaces.");
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Taken", Instant.ofEpochMilli(takenMillis).toString());
        facts.put("Objects", Counts.text(graph.size()));
        facts.put("Headers", index.layout.headerBytes() + " bytes, inferred");
        facts.put("References", index.layout.referenceBytes() + " bytes, inferred");
        RunTraits traits = RunTraits.of(RunTraits.Origin.SNAPSHOT)
                .openingWith(AddressTiles.OPENING_VIEW)
                .startedAt(Math.max(Readings.UNKNOWN, takenMillis));
        sink.begin(new Run("hprof", "Heap dump", "", List.of("Heap dump"), List.of(space.layout()), facts, traits));
        boolean partial = heap.omissions().contains(Omission.UNREAD_OBJECTS);
        if (partial) {
            sink.warning(Warning.of(Warning.Kind.DUMP_READ_IN_PART).counting(graph.size()));
        }
        if (index.truncatedArrays > 0) {
            sink.warning(Warning.of(Warning.Kind.DUMP_ARRAYS_TRUNCATED).counting(index.truncatedArrays));
        }
        sink.report(new Report.Classes("Heap dump", "Sizes are as in the heap.", partial, classes.rows()));
        sink.frame(new Frame(new Safepoint(0, 0, 0, 0, 0), new long[] {1}, List.of(space)).withObjects(heap));
    }
}
