package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.column.Columns;
import org.heapspy.model.Strength;

/** Writes holders and their routes to the columns of an index, and reads them back. */
final class StoredHolders {
    private static final int NUMBERS = 11;

    private StoredHolders() {}

    private static Stream<String> namesOf(Place place) {
        return Stream.of(place.kind().name(), place.className(), place.member());
    }

    private static List<Place> readPlaces(Iterator<String> names, long count) {
        return Stream.generate(() -> new Place(Place.Kind.valueOf(names.next()), names.next(), names.next()))
                .limit(count)
                .toList();
    }

    private static void writeRoutes(HolderRows rows, Columns columns) {
        List<List<Place>> all = rows.holders.stream()
                .flatMap(holder -> requireNonNull(rows.routes.get(holder)).stream())
                .toList();
        columns.put("route-lengths", all.stream().mapToLong(List::size).toArray());
        columns.putNames(
                "routes",
                all.stream()
                        .flatMap(List::stream)
                        .flatMap(StoredHolders::namesOf)
                        .toList());
    }

    /** {@code all} are the holders that {@link #read} gave. */
    static Map<Holder, List<List<Place>>> readRoutes(Columns columns, List<Holder> all) {
        Map<Holder, List<List<Place>>> routes = new HashMap<>();
        PrimitiveIterator.OfLong lengths =
                LongStream.of(columns.array("route-lengths")).iterator();
        Iterator<String> names = columns.names("routes").iterator();
        for (Holder holder : all) {
            routes.put(
                    holder,
                    holder.named().stream()
                            .map(place -> readPlaces(names, lengths.nextLong()))
                            .toList());
        }
        return routes;
    }

    @SuppressWarnings("EnumOrdinal")
    static void write(HolderRows rows, Columns columns) {
        List<Holder> holders = rows.holders;
        writeRoutes(rows, columns);
        columns.put(
                "numbers",
                holders.stream()
                        .flatMapToLong(holder -> LongStream.of(
                                holder.named().size(),
                                holder.andOthers() ? 1 : 0,
                                holder.strength().ordinal(),
                                holder.places(),
                                holder.entries(),
                                holder.objects(),
                                holder.retainedBytes(),
                                holder.nativeBytes(),
                                holder.instances(),
                                holder.object(),
                                holder.last()))
                        .toArray());
        columns.putNames(
                "names",
                holders.stream()
                        .flatMap(holder -> Stream.concat(
                                holder.named().stream().flatMap(StoredHolders::namesOf), Stream.of(holder.mainClass())))
                        .toList());
    }

    @SuppressWarnings("EnumOrdinal")
    static List<Holder> read(Columns columns) {
        long[] numbers = columns.array("numbers");
        Iterator<String> names = columns.names("names").iterator();
        List<Holder> holders = new ArrayList<>();
        for (int at = 0; at < numbers.length; at += NUMBERS) {
            holders.add(new Holder(
                    readPlaces(names, numbers[at]),
                    numbers[at + 1] != 0,
                    Strength.values()[(int) numbers[at + 2]],
                    numbers[at + 3],
                    numbers[at + 4],
                    numbers[at + 5],
                    numbers[at + 6],
                    numbers[at + 7],
                    names.next(),
                    numbers[at + 8],
                    (int) numbers[at + 9],
                    (int) numbers[at + 10]));
        }
        return List.copyOf(holders);
    }
}
