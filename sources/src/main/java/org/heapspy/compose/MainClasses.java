package org.heapspy.compose;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.ClassSizes;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileBytes;

/** The classes of a heap by their bytes, and a stream that names the main one of each tile. */
public final class MainClasses {
    private static final int NAMED = 7;
    private static final String OTHERS = "Other classes";

    private final ObjectList objects;
    private final List<Report.ClassRow> rows;
    private final List<String> names;

    public MainClasses(ObjectList objects) {
        this.objects = objects;
        ClassSizes sizes = objects.classSizes();
        rows = IntStream.range(0, objects.classes().size())
                .filter(type -> sizes.instances(type) > 0)
                .mapToObj(type -> new Report.ClassRow(
                        objects.className(type), sizes.instances(type), sizes.bytes(type), Readings.UNKNOWN))
                .sorted(Comparator.comparingLong(row -> -row.bytes()))
                .toList();
        names = Stream.concat(
                        rows.stream().map(Report.ClassRow::name).distinct().limit(NAMED), Stream.of(OTHERS, "Free"))
                .toList();
    }

    /** Most bytes first. */
    public List<Report.ClassRow> rows() {
        return rows;
    }

    public StreamLayout stream(int id) {
        return Layouts.kinds(id, "Class", names);
    }

    /** The bytes per tile for each value of {@link #stream}. */
    public TileBytes bytesIn(int spaceId, int tiles) {
        int[] kinds = objects.classes().stream()
                .mapToInt(type -> names.indexOf(names.contains(type.name()) ? type.name() : OTHERS))
                .toArray();
        return TileBytes.kept(
                "class-tiles",
                objects,
                spaceId,
                tiles,
                names.size(),
                bytes -> bytes.addAll(object -> kinds[objects.classOf(object)]));
    }
}
