package org.heapspy.analysis.inspections;

import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.column.Columns;

/** Memory that a change to one field would save. Each byte is counted under one kind only. */
public final class Waste {
    public enum Kind {
        DUPLICATE_STRINGS,
        DUPLICATE_ARRAYS,
        EMPTY_COLLECTIONS,
        SPARE_CAPACITY,
        BOXES
    }

    /** {@code example} is one of the objects. */
    public record Row(Kind kind, Place field, long count, long savableBytes, int example) {}

    private final List<Row> rows;

    private Waste(HeapAnalysis heap, DoubleConsumer progress) {
        Columns index = heap.graph().store().index("waste", columns -> {
            List<Row> found = new WasteSearch(heap).run(progress);
            columns.put(
                    "numbers",
                    found.stream()
                            .flatMapToLong(row -> LongStream.of(row.count, row.savableBytes, row.example))
                            .toArray());
            columns.putNames(
                    "names",
                    found.stream()
                            .flatMap(row -> Stream.of(
                                    row.kind.name(),
                                    row.field.kind().name(),
                                    row.field.className(),
                                    row.field.member()))
                            .toList());
        });
        long[] numbers = index.array("numbers");
        List<String> names = index.names("names");
        rows = IntStream.range(0, numbers.length / 3)
                .mapToObj(at -> new Row(
                        Kind.valueOf(names.get(4 * at)),
                        new Place(
                                Place.Kind.valueOf(names.get(4 * at + 1)),
                                names.get(4 * at + 2),
                                names.get(4 * at + 3)),
                        numbers[3 * at],
                        numbers[3 * at + 1],
                        (int) numbers[3 * at + 2]))
                .toList();
    }

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public static Waste of(HeapAnalysis heap, DoubleConsumer progress) {
        return heap.part(Waste.class, hears -> new Waste(heap, hears), progress);
    }

    /** Those that would save most first. */
    public List<Row> rows() {
        return rows;
    }
}
