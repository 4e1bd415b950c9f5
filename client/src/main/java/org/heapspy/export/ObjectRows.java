package org.heapspy.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.Dominators;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** Writes the tables that come from a graph of objects. */
public final class ObjectRows {
    public static final List<String> OBJECTS =
            List.of("address", "class", "bytes", "reachable", "retainedBytes", "space", "tile", "name", "age");
    public static final List<String> CLASSES = List.of("class", "instances", "bytes", "allocated", "retainedBytes");

    private ObjectRows() {}

    /** Those that retain most come first. */
    public static void writeObjects(Frame frame, HeapAnalysis analysis, IntPredicate wanted, int most, RowWriter out)
            throws IOException {
        ObjectGraph graph = analysis.graph();
        Dominators dominators = analysis.dominators();
        for (int object : dominators.largest(
                wanted.and(each -> graph.header(each).condition() != GcHeader.Condition.OLD_COPY), most)) {
            long address = graph.address(object);
            Optional<ObjectGraph.Extent> extent = graph.extentOf(address);
            out.row(Arrays.asList(
                    ObjectText.address(address),
                    graph.className(graph.classOf(object)),
                    graph.bytes(object),
                    dominators.isReachable(object),
                    dominators.retainedBytes(object),
                    extent.flatMap(found -> frame.space(found.spaceId()))
                            .map(space -> space.layout().name())
                            .orElse(null),
                    extent.map(found -> found.tileOf(address)).orElse(null),
                    graph.name(object).isEmpty() ? null : graph.name(object),
                    ReportRows.known(graph.header(object).age())));
        }
    }

    public static void writeClasses(HeapAnalysis analysis, RowWriter out) throws IOException {
        for (ClassTotals type : ClassTotals.of(analysis.graph(), analysis.dominators())) {
            out.row(Arrays.asList(type.name(), type.instances(), type.bytes(), null, type.retainedBytes()));
        }
    }
}
