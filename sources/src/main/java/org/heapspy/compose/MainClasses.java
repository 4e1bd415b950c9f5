package org.heapspy.compose;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileBytes;

/** The classes of a graph by their bytes, and a stream that names the main one of each tile. */
public final class MainClasses {
    private static final int NAMED = 7;
    private static final String OTHERS = "Other classes";

    private final ObjectGraph graph;
    private final List<Report.ClassRow> rows;
    private final List<String> names;

    public MainClasses(ObjectGraph graph) {
        this.graph = graph;
        long[] instances = new long[graph.classes()];
        long[] bytes = new long[graph.classes()];
        for (int object = 0; object < graph.size(); object++) {
            instances[graph.classOf(object)]++;
            bytes[graph.classOf(object)] += graph.bytes(object);
        }
        rows = IntStream.range(0, bytes.length)
                .filter(type -> instances[type] > 0)
                .mapToObj(type ->
                        new Report.ClassRow(graph.className(type), instances[type], bytes[type], Readings.UNKNOWN))
                .sorted(Comparator.comparingLong(row -> -row.bytes()))
                .toList();
        names = Stream.concat(rows.stream().limit(NAMED).map(Report.ClassRow::name), Stream.of(OTHERS, "Free"))
                .toList();
    }

    /** Most bytes first. */
    public List<Report.ClassRow> rows() {
        return rows;
    }

    public StreamLayout stream(int id) {
        return Layouts.kinds(id, "Class", names);
    }

    /** By the kinds of {@link #stream}. */
    public TileBytes bytesIn(int spaceId, int tiles) {
        int[] kinds = IntStream.range(0, graph.classes())
                .map(type -> names.indexOf(names.contains(graph.className(type)) ? graph.className(type) : OTHERS))
                .toArray();
        var bytes = new TileBytes(graph, spaceId, tiles, names.size());
        bytes.addAll(object -> kinds[graph.classOf(object)]);
        return bytes;
    }
}
