package org.heapspy.analysis.inspections;

import java.util.Arrays;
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

    static final int EXAMPLES = 20;

    private static final int NUMBERS = 2 + EXAMPLES;

    /** {@code examples} are the first few of the objects. */
    public record Row(Kind kind, Place field, long count, long savableBytes, List<Integer> examples) {
        /** From the count, the bytes, and room for the examples. */
        static Row of(Kind kind, Place field, long[] numbers) {
            return new Row(
                    kind,
                    field,
                    numbers[0],
                    numbers[1],
                    LongStream.of(numbers)
                            .skip(2)
                            .limit(numbers[0])
                            .mapToObj(object -> (int) object)
                            .toList());
        }

        private LongStream numbers() {
            return LongStream.of(Arrays.copyOf(
                    LongStream.concat(
                                    LongStream.of(count, savableBytes),
                                    examples.stream().mapToLong(object -> object))
                            .toArray(),
                    NUMBERS));
        }
    }

    private final List<Row> rows;

    private Waste(HeapAnalysis heap, DoubleConsumer progress) {
        Columns index = heap.graph().store().index("waste", columns -> {
            List<Row> found = new WasteSearch(heap).run(progress);
            columns.put("numbers", found.stream().flatMapToLong(Row::numbers).toArray());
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
        rows = IntStream.range(0, numbers.length / NUMBERS)
                .mapToObj(at -> Row.of(
                        Kind.valueOf(names.get(4 * at)),
                        new Place(
                                Place.Kind.valueOf(names.get(4 * at + 1)),
                                names.get(4 * at + 2),
                                names.get(4 * at + 3)),
                        Arrays.copyOfRange(numbers, NUMBERS * at, NUMBERS * (at + 1))))
                .toList();
    }

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
    public static Waste of(HeapAnalysis heap, DoubleConsumer progress) {
        return heap.part(Waste.class, hears -> new Waste(heap, hears), progress);
    }

    /** The rows that would save most come first. */
    public List<Row> rows() {
        return rows;
    }
}
